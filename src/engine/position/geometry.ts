/**
 * A cell is an index into a flat array with rows of 32 and five off-board cells of padding (the
 * rim) around the board. That layout fits every board size, and lets one row be stored as the bits
 * of one integer.
 */
import type { Point } from '../../rules/point';

export const enum Layout {
  Stride = 32,
  Rim = 5,
  Rows = 37,
  Cells = Rows * Stride,
  /** An edge cell, which stands for a pass and for "none". */
  NoCell = 0,
}

/** A colour as an array index. The value of its stones in the grid is `side + 1`. */
export const enum Side {
  Black = 0,
  White = 1,
}

export const otherSide = (side: Side): Side => side ^ 1;

/** The difference between neighbouring cells along a row, a column and the two diagonals. */
export const STEPS: readonly number[] = [1, Layout.Stride, Layout.Stride + 1, Layout.Stride - 1];

export const cellOf = ({ row, col }: Point): number =>
  (row - 1 + Layout.Rim) * Layout.Stride + col - 1 + Layout.Rim;

export const pointOf = (cell: number): Point => ({
  row: (cell >> 5) - Layout.Rim + 1,
  col: (cell & 31) - Layout.Rim + 1,
});

/**
 * Builds a lookup table for pairs of cells at most five rows and columns apart. Index it with
 * `Layout.Cells + to - from`.
 */
export function tableByOffset(valueAt: (rows: number, cols: number) => number): Int16Array {
  const table = new Int16Array(2 * Layout.Cells);
  for (let rows = -Layout.Rim; rows <= Number(Layout.Rim); rows++) {
    for (let cols = -Layout.Rim; cols <= Number(Layout.Rim); cols++) {
      table[Layout.Cells + rows * Layout.Stride + cols] = valueAt(rows, cols);
    }
  }
  return table;
}

/** One more than the index in `STEPS` of the line that joins two cells; 0 if there is none. */
export const LINE_BETWEEN = tableByOffset((rows, cols) => {
  if (rows === 0) return cols === 0 ? 0 : 1;
  if (cols === 0) return 2;
  if (rows === cols) return 3;
  return rows === -cols ? 4 : 0;
});

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** As `cellOf`, for a move that may be a pass. */
export const cellOfMove = (move: Point | null): number => (move ? cellOf(move) : Layout.NoCell);
