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
 * A text that two points share exactly when a rotation or reflection, with a shift, carries one
 * onto the other and each colour's stones onto themselves. Edges are ignored.
 */
export function shapeAround(point: Point, moves: readonly Placement[]): string {
  const shapes = SYMMETRIES.map((turn) =>
    moves
      .flatMap(({ color, row, col }) => {
        if (row === null || col === null) return [];
        const offset = turn({ row: row - point.row, col: col - point.col });
        return `${color} ${offset.row} ${offset.col}`;
      })
      .sort()
      .join(),
  );
  return shapes.sort()[0];
}
