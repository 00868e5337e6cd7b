/** Moves as people write them: joined or apart, numbered or not. */
import { PASS } from '../rules/point';
import { MAX_MOVES } from '../rules/rule-set';
import { excerpt, notAMove, quote, unreadable } from './record';

export interface Token {
  readonly kind: 'move' | 'number' | 'score' | 'word';
  readonly text: string;
}

/**
 * Matches a score, a run of moves, a move number or a word. A malformed run of moves is matched
 * whole as a word, so that no text is scanned twice. `i92. j10` could mean i9 followed by the
 * number 2, so `i92` is not accepted as a move there.
 */
const TOKEN =
  /(1-0|0-1|1\/2-1\/2|\*)|(--|(?:[a-z]\d+|pass)+(?![a-z\d]|\.\s?(?:[a-z]\d|--|pass|black|white)))[!?]*|(\d+)(?:[.):]+|(?![a-z\d]))|[^\s,;_"'.-]+/g;
const LONGEST_TEXT = 32 * MAX_MOVES;

export function tokenize(text: string): Token[] {
  // NFKC turns the full-width letters and commas of Chinese and Japanese keyboards into ASCII.
  const plain = text.slice(0, LONGEST_TEXT).replaceAll('½', '1/2').normalize('NFKC').toLowerCase();
  const tokens = [...plain.matchAll(TOKEN)].flatMap(
    ([word, score, moves, number]): Token | Token[] => {
      if (score) return { kind: 'score', text: score };
      if (number) return { kind: 'number', text: number };
      if (!moves) return { kind: 'word', text: word };
      return [...moves.matchAll(/pass|--|[a-z]\d+/g)].map(([move]) => ({
        kind: 'move',
        text: move,
      }));
    },
  );
  return text.length > LONGEST_TEXT
    ? [...tokens, { kind: 'word', text: '… (the line is too long)' }]
    : tokens;
}

export const isPoint = (token: Token | undefined): boolean =>
  token?.kind === 'move' && /\d/.test(token.text);

export function toMove(text: string): string {
  if (text === '--' || text === PASS) return PASS;
  if (Number(text.slice(1)) > 99)
    throw unreadable('not_a_move', `${quote(text)} is not a point.`, { text: excerpt(text) });
  return `${text[0]}${Number(text.slice(1))}`;
}

/**
 * Checks the move numbers, which may count single moves or pairs. A number that fits neither means
 * that a move is missing or extra.
 */
export function checkNumbers(tokens: readonly Token[]): void {
  let plies = 0;
  let strides = [1, 2];
  for (const { kind, text } of tokens) {
    if (kind === 'move' || kind === 'word') plies++;
    if (kind !== 'number') continue;
    strides = strides.filter((stride) => (Number(text) - 1) * stride === plies);
    if (strides.length === 0)
      throw unreadable(
        'move_missing',
        `The number ${quote(text)} follows ${plies} moves, so a move is missing or extra.`,
        { moveNumber: plies + 1, text: excerpt(text) },
      );
  }
}

export function parseMoves(tokens: readonly Token[]): string[] {
  const moves: string[] = [];
  let score: string | null = null;
  for (const { kind, text } of tokens) {
    if (kind === 'score' && moves.length > 0) score = text;
    if (kind === 'move' && score)
      throw unreadable(
        'games_joined',
        `Move ${moves.length + 1}: ${quote(text)} follows the score ${score}.`,
        { moveNumber: moves.length + 1 },
      );
    if (kind === 'word') throw notAMove(moves.length + 1, text, 'is not a point or a pass');
    if (kind === 'move') moves.push(toMove(text));
  }
  checkNumbers(tokens);
  return moves;
}
