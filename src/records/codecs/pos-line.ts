/** Tells a line of moves from a line of ordinary text. */
import { MAX_MOVES } from '../../rules/rule-set';
import type { Line } from '../lines';
import { isPoint, LINK, MISTYPED_POINT, plainText, type Token, tokenize } from '../move-tokens';

export interface MoveLine {
  readonly number: number;
  readonly tokens: readonly Token[];
  readonly points: readonly string[];
  /** It starts with a move number. */
  readonly isNumbered: boolean;
  /** Its label or its number 1 says that a game starts here. */
  readonly startsGame: boolean;
  /** As in `Black: h8 j10`. */
  readonly isOneColor: boolean;
  /** A lone point dressed like a heading, as in `[A1]` or `A1:`. */
  readonly mayBeHeading: boolean;
  /** The length of its moves if nothing stands between them, and otherwise 0. */
  readonly unspacedWidth: number;
}

const LABEL = /^(?![a-z]\d)([^:=\d][^:=]{1,40})(?::|=(?= ?[["]))/;
const COMMENT = /^(#(?!\d{1,3}[ .:]{1,2}[a-z]\d)|\/\/)|^[-=_*]{3,}$/i;
const BULLET = /^[*+] /;

const isColor = ({ kind }: Token): boolean => kind === 'color';

/** Returns null if the line is ordinary text. `above` is the line before it, if that held moves. */
export function parseLine({ number, text }: Line, above?: MoveLine): MoveLine | null {
  if (COMMENT.test(text)) return null;
  const plain = plainText(text.replace(LINK, ' {link} ').replace(BULLET, '')).trim();
  const label = labelOf(plain);
  const tokens = tokenize(label === '' ? plain : plain.slice(label.length + 1));
  const bare = tokens.filter(({ kind }) => kind !== 'color' && kind !== 'comment');
  const points = tokens.filter(isPoint).map((token) => token.text);
  const namesColor = /^(black|white)\b(?! w[io]n| resign)/.test(label);
  // "Opening: D4" names no move.
  const isField = label !== '' && points.length === 1 && !/^moves?$/.test(label);
  const isMoves =
    holdsMoves(bare, above !== undefined) || (label === '' && isBrokenTurn(tokens, above));
  if (isField || !isMoves || isDatedTitle(bare)) return null;
  const isNumbered = bare[0]?.kind === 'number';
  const hasOneColor =
    label === '' &&
    /^[^\d先]{1,6}:/.test(plain) &&
    isColor(tokens[0]) &&
    tokens.filter(isColor).length === 1;
  const moves = tokens
    .filter(({ kind }) => kind === 'move' || kind === 'word')
    .map((token) => token.text)
    .join('');
  return {
    number,
    tokens,
    points,
    isNumbered,
    startsGame: isNumbered
      ? Number(bare[0].text) === 1
      : label !== '' && !namesColor && points.length > 0,
    isOneColor: (namesColor || hasOneColor) && points.length > 1,
    mayBeHeading: tokens.length === 1 && /^[([{=~].*[)\]}=~]$|:$/.test(plain),
    unspacedWidth: !isNumbered && plain.includes(moves) ? moves.length : 0,
  };
}

/** Text before a colon, such as `Game 2`. A move's own number or colour is no label. */
function labelOf(plain: string): string {
  const [, label] = LABEL.exec(plain) ?? [];
  if (label === undefined) return '';
  const tokens = tokenize(label);
  const startsWithMove = isPoint(tokens.find(({ kind }) => kind !== 'color' && kind !== 'number'));
  return !startsWithMove && tokens.some(({ kind }) => kind === 'word' || kind === 'result')
    ? label
    : '';
}

/** In `(c) 2025 A1`, the number is too high to be a move's. */
function isDatedTitle(tokens: readonly Token[]): boolean {
  const point = tokens.findIndex(isPoint);
  const isYear = ({ kind, text }: Token): boolean => kind === 'number' && Number(text) > MAX_MOVES;
  return (
    point > 0 && point === tokens.findLastIndex(isPoint) && tokens.slice(0, point).some(isYear)
  );
}

/** Among moves marked with their colours, `White: 9` is a slip, whereas `White: Bo` is a name. */
function isBrokenTurn(tokens: readonly Token[], above?: MoveLine): boolean {
  if (!above?.tokens.some(isColor) || !tokens.slice(0, 2).some(isColor)) return false;
  const words = tokens.filter(({ kind }) => kind === 'word');
  return words.length < 2 && words.every(({ text }) => /^([a-z]|\?+|.?\d.{0,2})$/.test(text));
}

/**
 * A line with a typo still counts as moves, so that the typo is reported instead of the line being
 * skipped.
 */
function holdsMoves(tokens: readonly Token[], followsMoves: boolean): boolean {
  const words = tokens.filter(({ kind }) => kind === 'word').map(({ text }) => text);
  if (words.length === 0) {
    const isResult = tokens.length > 0 && tokens.every(({ kind }) => kind === 'result');
    return (followsMoves && isResult) || tokens.some(({ kind }) => kind === 'move');
  }
  const [first, second] = tokens;
  const points = tokens.filter(isPoint).length;
  if (points > words.length || words.some((word) => /([a-z]\d{1,2}){3}/.test(word))) return true;
  const isNumbered = first.kind === 'number' && second !== undefined;
  if (isPoint(second) && (isNumbered || isPoint(first))) return true;
  if (
    tokens.length <= 2 &&
    tokens.every((token) => isPoint(token) || MISTYPED_POINT.test(token.text))
  )
    return true;
  const isGarbled = tokens.length === 1 && /^[a-z]{1,2}\d/.test(first.text);
  const isHalfRight = tokens.length <= 3 && points > 0 && (isNumbered || isPoint(first));
  return followsMoves && (isGarbled || isHalfRight);
}
