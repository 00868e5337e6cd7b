/** Turns the tokens of one game into its moves, and checks the numbers and colours written beside them. */
import { type Color, colorAfter } from '../rules/color';
import { PASS } from '../rules/point';
import { parseResult } from './metadata';
import type { Token } from './move-tokens';
import { excerpt, type GameRecord, notAMove, quote, unreadable } from './record';

export function toMove(text: string): string {
  if (text === '--' || text === PASS) return PASS;
  if (Number(text.slice(1)) > 99)
    throw unreadable('not_a_move', `${quote(text)} is not a point.`, { text: excerpt(text) });
  return `${text[0]}${Number(text.slice(1))}`;
}

export const colorOfMark = ({ text }: Token): Color =>
  /^[b黑黒●⚫]/u.test(text) ? 'black' : 'white';

/** Whether marks of this kind stand after their moves, as in `h8(1) i9(2)`. */
function marksFollowMoves(tokens: readonly Token[], mark: Token['kind']): boolean {
  const kinds = tokens.map(({ kind }) => kind).filter((kind) => kind === mark || kind === 'move');
  return (
    kinds.length % 2 === 0 && kinds.every((kind, index) => (kind === mark) === (index % 2 === 1))
  );
}

/**
 * Checks the move numbers, which may count single moves or pairs. A number that fits neither means
 * that a move is missing or extra.
 */
export function checkNumbers(tokens: readonly Token[]): void {
  const own = marksFollowMoves(tokens, 'number') ? 1 : 0;
  let plies = 0;
  let strides = [1, 2];
  for (const { kind, text } of tokens) {
    if (kind === 'move' || kind === 'word') plies++;
    if (kind !== 'number') continue;
    strides = strides.filter((stride) => (Number(text) - 1) * stride === plies - own);
    if (strides.length === 0)
      throw unreadable(
        'move_missing',
        `The number ${quote(text)} follows ${plies} moves, so a move is missing or extra.`,
        { moveNumber: plies + 1, text: excerpt(text) },
      );
  }
}

/** In `B1 h8 W2 i9`, the marks look like points. They are known by standing before every move. */
function withNumberedColors(tokens: readonly Token[]): readonly Token[] {
  const moves = tokens.filter(({ kind }) => kind === 'move');
  if (moves.length < 4 || moves[0].text !== 'b1' || moves[2].text !== 'w2') return tokens;
  const marks = new Set(moves.filter((_, index) => index % 2 === 0));
  if (![...marks].every(({ text }) => /^[bw]\d/.test(text))) return tokens;
  return tokens.flatMap((token): Token[] =>
    marks.has(token)
      ? [
          { kind: 'color', text: token.text[0] },
          { kind: 'number', text: token.text.slice(1) },
        ]
      : [token],
  );
}

export function parseMoves(written: readonly Token[]): string[] {
  const tokens = withNumberedColors(written);
  const count = (kind: Token['kind']): number => tokens.filter((t) => t.kind === kind).length;
  const [moveCount, colorCount] = [count('move'), count('color')];
  const own = marksFollowMoves(tokens, 'color') ? 1 : 0;
  const moves: string[] = [];
  let result: string | null = null;
  let unusedMark: string | null = null;
  for (const token of tokens) {
    const { kind, text } = token;
    if (kind === 'result' && moves.length > 0) result = text;
    if (kind === 'move' && result)
      throw unreadable(
        'games_joined',
        `Move ${moves.length + 1}: ${quote(text)} follows the score ${excerpt(result)}.`,
        { moveNumber: moves.length + 1 },
      );
    if (kind === 'word') throw notAMove(moves.length + 1, text, 'is not a point or a pass');
    if (kind === 'move') {
      moves.push(toMove(text));
      unusedMark = null;
    }
    if (kind !== 'color') continue;
    // Among unmarked moves, a "b" is a point that has lost its row, and a "white" is a swap.
    const isStray = /^[bw]$/.test(text) ? colorCount < moveCount : colorCount === 1 && moves[0];
    if (isStray && !own) throw notAMove(moves.length + 1, text, 'is not a point or a pass');
    checkColor(token, moves.length - own);
    unusedMark = own ? null : text;
  }
  if (unusedMark) throw notAMove(moves.length + 1, unusedMark, 'is followed by no point');
  checkNumbers(tokens);
  return moves;
}

function checkColor(mark: Token, movesBefore: number): void {
  const [moveNumber, color] = [movesBefore + 1, colorAfter(movesBefore)];
  if (colorOfMark(mark) !== color)
    throw unreadable(
      'wrong_color',
      `Move ${moveNumber} is ${color}'s, but is marked ${quote(mark.text)}.`,
      { moveNumber, color },
    );
}

/** The moves of a list, with the result that it states and a warning if it has remarks. */
export function parseList(
  tokens: readonly Token[],
): Pick<GameRecord, 'result' | 'resultText'> &
  Required<Pick<GameRecord, 'warnings'>> & { moves: string[] } {
  const stated = tokens
    .filter(({ kind, text }) => kind === 'result' && text !== '*')
    .map(({ text }) => text);
  const resultText = stated.findLast(parseResult) ?? stated.at(-1);
  return {
    moves: parseMoves(tokens),
    result: parseResult(resultText ?? ''),
    resultText,
    warnings: tokens.some(({ kind }) => kind === 'comment') ? ['comments_dropped'] : [],
  };
}
