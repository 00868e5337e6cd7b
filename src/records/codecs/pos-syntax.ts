/**
 * Separates the games in a move list from each other and from surrounding text. The format marks no
 * boundaries, so in doubt lines are kept together: two games wrongly joined are refused when
 * replayed, whereas both halves of a game wrongly split would be accepted.
 */
import { MAX_MOVES } from '../../rules/rule-set';
import { type Line, MAX_GAME_LENGTH, MAX_GAME_LINES, tooLong } from '../lines';
import { isPoint, type Token, tokenize } from '../move-text';

export interface MoveLine {
  readonly number: number;
  readonly tokens: readonly Token[];
  readonly points: readonly string[];
  /** Its label or its number 1 says that a game starts here. */
  readonly startsGame: boolean;
  /** As in `Black: h8 j10`. */
  readonly isOneColor: boolean;
}

/**
 * The most tokens in one game, move numbers included. A longer run of lines is split into games.
 */
const MAX_TOKENS = 3 * MAX_MOVES;
const LINES_BETWEEN_YIELDS = 100;
const GAMES_TO_DETECT_LAYOUT = 8;

const LABEL = /^(?![a-z]\d)([^:\d][^:]{1,40}):\s/i;
const COMMENT = /^(#|\/\/)|^[-=_*]{3,}$/;
/** A point with a letter too many, its halves swapped, or a letter of another alphabet. */
const MISTYPED_POINT = /^([a-z]{2}\d\d?|\d\d?[a-z]|[\u0370-\u04ff]\d\d?)$/;

export function* gamesIn(lines: Iterable<Line>): Generator<readonly MoveLine[] | null> {
  let run: MoveLine[] = [];
  let tokenCount = 0;
  let prose: Line[] = [];
  let proseLength = 0;
  let linesSinceYield = 0;
  for (const line of lines) {
    // A long line costs as much as many short ones.
    if ((linesSinceYield += 1 + line.text.length / 100) > LINES_BETWEEN_YIELDS) {
      linesSinceYield = 0;
      yield null;
    }
    const moveLine = parseLine(line, run.length > 0 && prose.length === 0);
    if (!moveLine) {
      proseLength += line.text.length;
      if (prose.push(line) <= MAX_GAME_LINES && proseLength <= MAX_GAME_LENGTH) continue;
      yield* split(run);
      throw tooLong(prose[0].number);
    }
    const isOver = moveLine.startsGame || run.at(-1)?.tokens.at(-1)?.kind === 'score';
    const isStrayLetters = prose.length === 1 && /^[a-z]{1,2}$/i.test(prose[0].text);
    // Text between moves ends the game, unless the next line continues the move numbering.
    if (isOver || (prose.length > 0 && !isStrayLetters && moveLine.tokens[0].kind !== 'number')) {
      yield* split(run);
      [run, tokenCount] = [[], 0];
    } else if (isStrayLetters && run.length > 0) {
      run.push({
        ...moveLine,
        number: prose[0].number,
        tokens: tokenize(prose[0].text),
        points: [],
      });
    }
    [prose, proseLength] = [[], 0];
    run.push(moveLine);
    if ((tokenCount += moveLine.tokens.length) > MAX_TOKENS) {
      const games = split(run);
      if (games.length === 1) throw tooLong(run[0].number);
      // The last few games are held back, so that there are enough to detect the layout of the
      // lines that follow.
      run = games.splice(-Math.min(GAMES_TO_DETECT_LAYOUT, games.length >> 1)).flat();
      tokenCount = run.reduce((sum, { tokens }) => sum + tokens.length, 0);
      yield* games;
    }
  }
  yield* split(run);
}

/** Returns null if the line is ordinary text and not moves. */
function parseLine({ number, text }: Line, followsMoves: boolean): MoveLine | null {
  if (COMMENT.test(text)) return null;
  const [prefix = '', label = ''] = LABEL.exec(text) ?? [];
  const tokens = tokenize(text.slice(prefix.length));
  const points = tokens.filter(isPoint).map((token) => token.text);
  const isColor = /^(black|white)\b/i.test(label);
  // "Opening: D4" names no move.
  const isField = label !== '' && points.length === 1 && !/^(black|white|moves?)$/i.test(label);
  if (tokens.length === 0 || isField || !holdsMoves(tokens, followsMoves)) return null;
  const [{ kind, text: first }] = tokens;
  return {
    number,
    tokens,
    points,
    startsGame:
      kind === 'number' ? Number(first) === 1 : label !== '' && !isColor && points.length > 0,
    isOneColor: isColor && points.length > 1,
  };
}

/**
 * A line with a typo still counts as moves, so that the typo is reported instead of the line being
 * skipped.
 */
function holdsMoves(tokens: readonly Token[], followsMoves: boolean): boolean {
  const words = tokens.filter(({ kind }) => kind === 'word').map(({ text }) => text);
  if (words.length === 0) {
    const isScore = followsMoves && tokens.length === 1 && tokens[0].kind === 'score';
    return isScore || tokens.some(({ kind }) => kind === 'move');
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

/**
 * Splits lines into games by looking for repeated points. One game never repeats a point, however
 * its lines are wrapped, while separate games soon do.
 */
function split(run: readonly MoveLine[]): (readonly MoveLine[])[] {
  const paragraphs: MoveLine[][] = [];
  for (const [index, line] of run.entries()) {
    if (index === 0 || line.number > run[index - 1].number + 1) paragraphs.push([]);
    paragraphs[paragraphs.length - 1].push(line);
  }
  const byLine = (lines: readonly MoveLine[]): (readonly MoveLine[])[] => {
    const parts = lines.map((line) => [line]);
    return areGames(parts) ? parts : [lines];
  };
  if (areGames(paragraphs)) return paragraphs.flatMap(byLine);
  return run.length > 0 ? byLine(run) : [];
}

function areGames(parts: readonly (readonly MoveLine[])[]): boolean {
  const lists = parts.map((part) => part.flatMap(({ points }) => points));
  const all = lists.flat();
  if (parts.length < 2 || all.length < 3 * parts.length) return false;
  if (parts.some(([{ tokens }], index) => index > 0 && tokens[0].kind === 'number')) return false;
  if (lists.every(([first]) => first === lists[0][0])) return true;
  if (all.length - new Set(all).size < 2) return false;
  // Within a wrapped game, a line shares nothing with the next.
  const overlapsNext = lists.slice(0, -1).map((points, index) => {
    const next = new Set(lists[index + 1]);
    return points.some((point) => next.has(point));
  });
  if (shareOf(overlapsNext) > 0.5) return true;
  const longest = Math.max(...lists.map(({ length }) => length));
  const ofFullLines = overlapsNext.filter((_, index) => lists[index].length >= 0.8 * longest);
  const looksWrapped =
    longest >= 5 && 2 * ofFullLines.length >= overlapsNext.length && shareOf(ofFullLines) < 0.15;
  return parts.length >= GAMES_TO_DETECT_LAYOUT && !looksWrapped;
}

const shareOf = (values: readonly boolean[]): number =>
  values.filter(Boolean).length / values.length;
