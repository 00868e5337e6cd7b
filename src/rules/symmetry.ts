import type { Placement } from './board';
import type { Point } from './point';

/** The rotations and reflections of a square, about row 0, column 0. */
export const SYMMETRIES: readonly ((point: Point) => Point)[] = [
  ({ row, col }) => ({ row, col }),
  ({ row, col }) => ({ row, col: -col }),
  ({ row, col }) => ({ row: -row, col }),
  ({ row, col }) => ({ row: -row, col: -col }),
  ({ row, col }) => ({ row: col, col: row }),
  ({ row, col }) => ({ row: col, col: -row }),
  ({ row, col }) => ({ row: -col, col: row }),
  ({ row, col }) => ({ row: -col, col: -row }),
];

/**
 * Returns a key for the pattern of stones as seen from `point`. Two points have the same key
 * exactly when a rotation or reflection, with a shift, maps one onto the other and each colour's
 * stones onto themselves. The board's edges are ignored.
 */
export function shapeAround(point: Point, moves: readonly Placement[]): string {
  const shapes = SYMMETRIES.map((transform) =>
    moves
      .flatMap(({ color, row, col }) => {
        if (row === null || col === null) return [];
        const offset = transform({ row: row - point.row, col: col - point.col });
        return `${color} ${offset.row} ${offset.col}`;
      })
      .sort()
      .join(),
  );
  return shapes.sort()[0];
}
