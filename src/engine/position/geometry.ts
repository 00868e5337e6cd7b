/**
 * Cells are numbers: rows of 32 with a rim of five edge cells, which holds every board size and
 * lets a row's cells be the bits of one integer.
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

/** A colour as an array index. Its stone in the grid is one more. */
export const enum Side {
  Black = 0,
  White = 1,
}

export const otherSide = (side: Side): Side => side ^ 1;

export const STEPS: readonly number[] = [1, Layout.Stride, Layout.Stride + 1, Layout.Stride - 1];

export const cellOf = ({ row, col }: Point): number =>
  (row - 1 + Layout.Rim) * Layout.Stride + col - 1 + Layout.Rim;

export const pointOf = (cell: number): Point => ({
  row: (cell >> 5) - Layout.Rim + 1,
  col: (cell & 31) - Layout.Rim + 1,
});

/** A table by the difference of two cells, at `Layout.Cells + to - from`, for offsets within the rim. */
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

export const LINE_COUNT = 4 * 64;

/** A number for the row, column or diagonal through a cell, by its direction's index in `STEPS`. */
export function lineThrough(cell: number, direction: number): number {
  const row = cell >> 5;
  const col = cell & 31;
  if (direction === 0) return row;
  if (direction === 1) return 64 + col;
  return direction === 2 ? 160 + col - row : 192 + col + row;
}

/** The cell's bit in that line's word. Bits 0 to 4 and 31 are always rim. */
export const placeInLine = (cell: number, direction: number): number =>
  direction === 0 ? cell & 31 : cell >> 5;
