/** Moves as people write them: joined or apart, numbered or not. */
import { PASS } from '../rules/point';
import { MAX_MOVES } from '../rules/rule-set';
import { quote, unreadable } from './record';

export type Token =
  | { readonly kind: 'move' | 'word' | 'score'; readonly text: string }
  | { readonly kind: 'number'; readonly text: string };

const TOKEN =
  /(1-0|0-1|1\/2-1\/2|½-½|\*)|((?:[a-z]\d+|pass|--)+(?![a-z\d]|\.\s?[a-z]\d))|(\d+)(?:[.):]+|(?![a-z\d]))|[^\s,;_"'.-]+/gi;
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

export function toMove(text: string): string {
  if (text === '--' || text === PASS) return PASS;
  if (Number(text.slice(1)) > 99) throw unreadable(`${quote(text)} is not a point.`);
  return `${text[0]}${Number(text.slice(1))}`;
}

/** Numbers count moves or pairs of moves. One out of step means that a move is missing or extra. */
export function checkNumbers(tokens: readonly Token[]): void {
  let plies = 0;
  let strides = [1, 2];
  for (const { kind, text } of tokens) {
    if (kind === 'move' || kind === 'word') plies++;
    if (kind !== 'number') continue;
    strides = strides.filter((stride) => (Number(text) - 1) * stride === plies);
    if (strides.length === 0)
      throw unreadable(
        `The number ${quote(text)} follows ${plies} moves, so a move is missing or extra.`,
      );
  }
}

export function parseMoves(tokens: readonly Token[]): string[] {
  const moves: string[] = [];
  for (const { kind, text } of tokens) {
    if (kind === 'word')
      throw unreadable(`Move ${moves.length + 1}: ${quote(text)} is not a point or a pass.`);
    if (kind === 'move') moves.push(toMove(text));
  }
  checkNumbers(tokens);
  return moves;
}
