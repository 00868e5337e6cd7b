/** A move as one small number. A pass is null, and packs to 0. These numbers are stored. */
import type { Point } from '../rules/point';

export const packMove = (move: Point | null): number => (move ? (move.row << 5) | move.col : 0);

export const unpackMove = (packed: number): Point | null =>
  packed === 0 ? null : { row: packed >> 5, col: packed & 31 };
