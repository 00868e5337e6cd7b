/** A position as the board, the engine and the explorer take it. */
import type { BoardSettings } from '../api/analysis';
import { type Color, otherColor } from '../api/types';
import type { Stone } from '../board/scene';

export interface Position extends BoardSettings {
  /** In the order played, with passes. */
  readonly stones: readonly Stone[];
  readonly toMove: Color;
}

/** The stones that are there before the first move. */
export interface Start extends Readonly<Record<Color, readonly string[]>> {
  readonly toMove: Color;
}

export const EMPTY_START: Start = { black: [], white: [], toMove: 'black' };

export const colorAfter = (moveCount: number, { toMove }: Start = EMPTY_START): Color =>
  moveCount % 2 === 0 ? toMove : otherColor(toMove);

export const positionAfter = (
  { rules, size }: BoardSettings,
  moves: readonly string[],
  start = EMPTY_START,
): Position => ({
  rules,
  size,
  stones: [
    ...start.black.map((point): Stone => ({ point, color: 'black' })),
    ...start.white.map((point): Stone => ({ point, color: 'white' })),
    ...moves.map((point, index) => ({
      point,
      color: colorAfter(index, start),
      label: `${index + 1}`,
    })),
  ],
  toMove: colorAfter(moves.length, start),
});

export const pointsOf = ({ stones }: Position, color: Color): string[] =>
  stones.flatMap((stone) => (stone.color === color && stone.point !== 'pass' ? [stone.point] : []));

export const startsWith = (line: readonly string[], moves: readonly string[]): boolean =>
  moves.every((move, index) => line[index] === move);

/** The `moves` of an address, which someone may have typed. The server judges them. */
export const parseMoves = (text: string | null): string[] =>
  (text ?? '')
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((move) => move.replace(/^([a-z])0+(?=\d)/, '$1'));
