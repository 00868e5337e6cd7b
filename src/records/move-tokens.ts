/** Cuts text into moves and what people write around them: numbers, colours, results and remarks. */
import { MAX_MOVES } from '../rules/rule-set';

export interface Token {
  /** A `word` is anything that is not understood. It may be a mistyped move, so it is never skipped. */
  readonly kind: 'move' | 'number' | 'color' | 'result' | 'comment' | 'word';
  readonly text: string;
}

const { raw } = String;

/** A web address, with or without its scheme. It ends at a space, at Chinese text or at the next one. */
export const LINK = new RegExp(
  raw`(?:https?://|(?<![\w.-])(?:[a-z\d-]{1,63}\.){1,4}[a-z]{2,6}/)` +
    raw`(?:(?!https?://|\]\()[^\s<>"\u2018-\u201d\u3000-\u9fff\uff00-\uffef]|[，、](?=[a-z]\d))*`,
  'gi',
);

/** Punctuation, quotes, brackets and arrows, as the inside of a character class. */
const SEPARATORS = raw`\s,;:_"'\x60.\-()[\]{}|/=>~·•、。「」『』《》\u2010-\u2015\u2018-\u201f\u2190-\u21ff\u2794-\u27bf\u27f5-\u27ff\ufe0f`;
const SCORE = raw`(?:1 ?[-–:] ?0|0 ?[-–:] ?1)(?!\d)|(?:1/2|0\.5) ?[-–:] ?(?:1/2|0\.5)|\*`;
const RESULT = [
  SCORE,
  raw`[bw]\+[a-z\d]{0,9}|winner[ :]{1,3}(?:black|white)`,
  raw`(?:(?:black|white|[bw])[ :]{1,3}(?:wins?|won|los(?:es?|t)|resign(?:s|ed)?|forfeits|timed out)` +
    raw`|resign(?:s|ed|ation)?|drawn?|tie|time ?out|forfeit|game over|end)` +
    raw`(?: (?:by|on|with) [a-z ]{1,30})?(?![a-z\d])`,
  raw`(?:[黑黒白]|[先后後]手)\p{sc=Han}{0,5}[胜勝负負输輸赢贏]\p{sc=Han}{0,2}ち?`,
  raw`(?:[黑黒白][方棋]?)?(?:[认認][输輸]|投[了降子]|超[时時]|禁手)[判告]?[负負]?`,
  raw`(?:和[棋局]?|平局|[结結]束|[终終]局)(?!\p{sc=Han})`,
].join('|');
/**
 * `i92. j10` could mean i9 followed by the number 2, so `i92` is not accepted as a move there. A
 * malformed run of moves is matched whole as a word, so that no text is scanned twice.
 */
const MOVES = raw`--(?!-?>)|(?:[a-z]\d+|pass)+(?![a-z\d]|(?<=\d[1-9]|\d{3})\.\s?(?:[a-z]\d|--|pass|(?:black|white)(?! [a-z]{3})))`;
const COLOR = raw`[黑黒白][方棋子先]?|[●○⚫⚪]|(?:black|white)(?![a-z])|[bw](?![a-z\d])|[bw](?=\d{1,3}[.:] ?[a-z]\d)`;
const NUMBER = [
  raw`第 ?(?:\d{1,4}|[零一二三四五六七八九十百]{1,6}) ?(?:[手步着]|回合)`,
  raw`(?<=[黑黒白●○])\d{1,3}(?=[a-z]\d)`,
  raw`(?:move ?|#)?\d+(?:[手步]目?|[.):]+|(?![a-z\d]))`,
].join('|');
const TOKEN = new RegExp(
  raw`(?<comment>(?://|#\s).*|(?:black|white) to (?:move|play))|(?<result>${RESULT})[!?]*|(?<color>${COLOR})|(?<move>${MOVES})[!?]*` +
    raw`|(?<number>${NUMBER})|[^${SEPARATORS}]+`,
  'gu',
);

const IS_SCORE = new RegExp(`^(?:${SCORE})$`);
const BRACKETS = /(\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\})/;
/** A point with a letter too many, its halves swapped, or a letter of another alphabet. */
export const MISTYPED_POINT = /^([a-z]{2}\d\d?|\d\d?[a-z]|[\u0370-\u04ff]\d\d?)$/;
const LONGEST_TEXT = 32 * MAX_MOVES;

export const isPoint = (token: Token | undefined): boolean =>
  token?.kind === 'move' && /\d/.test(token.text);

/** Whether a result is written in figures, such as `1-0`, and not in words. */
export const isScore = ({ kind, text }: Token): boolean => kind === 'result' && IS_SCORE.test(text);

/** The first of each run of circled numbers that Unicode gives no plain form, and its value. */
const FILLED_CIRCLES = [
  ['➊', 1],
  ['➀', 1],
  ['❶', 1],
  ['⓫', 11],
] as const;

function plainNumber(circled: string): string {
  const [first, value] = FILLED_CIRCLES.find(([start]) => circled >= start) ?? [];
  if (first === undefined || circled > '➓') return circled.normalize('NFKC').replace(/\D/g, '');
  return String(value + circled.charCodeAt(0) - first.charCodeAt(0));
}

/** Gives lower-case text, with ASCII for the full-width forms of Chinese and Japanese keyboards. */
export function plainText(text: string): string {
  const plain = text
    .replaceAll('½', '1/2')
    .replace(/[①-⒛⓫-⓴❶-➓㉑-㉟㊱-㊿]/g, (circled) => ` ${plainNumber(circled)} `)
    .replace(/[\u200b-\u200f\ufeff]/g, '')
    .replace(/[【〈〔]/g, '[')
    .replace(/[】〉〕]/g, ']')
    .normalize('NFKC')
    .toLowerCase();
  // Angle brackets count as brackets, except in HTML, where <h1> is no point.
  return plain.includes('</') ? plain : plain.replace(/<([^<>]*)>/g, '[$1]');
}

export function tokenize(text: string): Token[] {
  const plain = plainText(text.slice(0, LONGEST_TEXT).replace(LINK, ' {link} '));
  const tokens = withClosingRemark(scanAroundBrackets(plain));
  return text.length > LONGEST_TEXT
    ? [...tokens, { kind: 'word', text: '… (the line is too long)' }]
    : tokens;
}

function scan(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: word, groups = {} } of text.matchAll(TOKEN)) {
    const { comment, result, color, move, number } = groups;
    if (move) {
      for (const one of move.match(/pass|--|[a-z]\d+/g) ?? [])
        tokens.push({ kind: 'move', text: one });
    } else if (number) tokens.push({ kind: 'number', text: digitsOf(number) });
    else if (result) tokens.push({ kind: 'result', text: result.replace('–', '-') });
    else if (color) tokens.push({ kind: 'color', text: color });
    else tokens.push({ kind: comment ? 'comment' : 'word', text: word });
  }
  return tokens;
}

function digitsOf(number: string): string {
  const digits = /\d+/.exec(number)?.[0];
  if (digits) return digits;
  let [total, units] = [0, 0];
  for (const numeral of number) {
    const scale = { 十: 10, 百: 100 }[numeral];
    if (scale) [total, units] = [total + (units || 1) * scale, 0];
    else units ||= '一二三四五六七八九'.indexOf(numeral) + 1;
  }
  return String(total + units);
}

/**
 * Brackets that enclose all the moves, or each of them, are only punctuation. Beside moves that are
 * not in brackets, they hold a remark. Bare points there could be moves or a variation, and a second
 * long list could be another game, so both become a word that the reader reports.
 */
function scanAroundBrackets(text: string): Token[] {
  const pieces = text.split(BRACKETS);
  if (pieces.length === 1) return scan(text);
  const scanned = pieces.map(scan);
  const hasBareMoves = scanned.some((tokens, index) => index % 2 === 0 && tokens.some(isPoint));
  const hasMoves = scanned.some((tokens) => tokens.some(isPoint));
  const firstList = scanned.findIndex((tokens) => tokens.filter(isPoint).length > 2);
  const lineComment = scanned.findIndex(
    (tokens, index) => index % 2 === 0 && tokens.at(-1)?.kind === 'comment',
  );
  const kept = lineComment < 0 ? scanned : scanned.slice(0, lineComment + 1);
  return kept.flatMap((tokens, index): Token | Token[] => {
    if (index % 2 === 0 || !hasMoves) return tokens;
    const piece = pieces[index];
    const points = tokens.filter(isPoint).length;
    const isRemark = tokens.some(({ kind, text }) => kind === 'word' && !MISTYPED_POINT.test(text));
    if (isRemark && (hasBareMoves || points === 0)) return { kind: 'comment', text: piece };
    if (points > 0 && hasBareMoves)
      return { kind: piece.startsWith('{') ? 'comment' : 'word', text: piece };
    return points > 2 && index > firstList ? { kind: 'word', text: piece } : tokens;
  });
}

/** After the moves and their result, words cannot be a mistyped move. */
function withClosingRemark(tokens: Token[]): Token[] {
  const lastMove = tokens.findLastIndex(({ kind }) => kind === 'move');
  const result = tokens.findIndex(({ kind }, index) => kind === 'result' && index > lastMove);
  if (lastMove < 0 || result < 0) return tokens;
  return tokens.map((token, index) =>
    index > result && token.kind !== 'result' && !/[a-z]\d/.test(token.text)
      ? { ...token, kind: 'comment' }
      : token,
  );
}
