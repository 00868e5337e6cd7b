import type { MoveList } from '../engine/engine';
import { Layout, pointOf } from '../engine/position/geometry';
import type { Placement } from '../rules/board';
import { type Color, colorAfter } from '../rules/color';
import { makePoint, PASS, type Point } from '../rules/point';

export const moveListOf = (moves: readonly Placement[]): MoveList =>
  moves.map(({ row, col }) => (row === null || col === null ? null : { row, col }));

/** Moves that reach these stones with `toMove` to move, with passes where a colour runs short. */
export function interleave(
  stones: Readonly<Record<Color, readonly Point[]>>,
  toMove: Color,
): MoveList {
  const extra = Number(toMove === 'white');
  const rounds = Math.max(stones.black.length - extra, stones.white.length);
  // Counted from the end, so that the latest stones stay the last moves.
  const length = 2 * rounds + extra;
  return Array.from(
    { length },
    (_, index) => stones[colorAfter(index)].at(-Math.ceil((length - index) / 2)) ?? null,
  );
}

export const nameCell = (cell: number, size: number): string =>
  cell === Layout.NoCell ? PASS : makePoint(pointOf(cell), size);
