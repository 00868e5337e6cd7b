/** What the kernels share. */

/** These repeat `Layout` and `MAX_SIZE`, whose files AssemblyScript cannot compile. */
export const STRIDE = 32;
export const RIM = 5;
export const CELLS = 37 * STRIDE;
export const MAX_SIZE = 26;

/** `Position.shapes`. */
export const shapes = memory.data(4 * CELLS, 64);
/** `Position.moves`. */
export const moves = memory.data(4 * CELLS, 64);

/** The bytes in one SIMD register. */
export const REGISTER = 16;

/** A change is recorded as a cell, and then its earlier shapes. */
export const CHANGE = 8;
/** Each of a stone's lines has 11 cells in reach, and its own cell is recorded once more. */
export const MOST_CHANGES = 4 * 11 + 1;

/** Rows and columns count from 0 here. */
export function cellAt(row: i32, column: i32): i32 {
  return (row + RIM) * STRIDE + column + RIM;
}
