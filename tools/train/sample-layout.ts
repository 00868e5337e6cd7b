/** A position to learn from is a list of 16-bit numbers. AssemblyScript compiles this file too. */

export const BOARD_SIZE = 15;
export const BOARD_CELLS = BOARD_SIZE * BOARD_SIZE;

/** It starts with each cell's table row for the mover, and then for the opponent. */
export const FLAGS_AT = 2 * BOARD_CELLS;
/** The mover's chance of winning, out of `CERTAIN`. */
export const TARGET_AT = FLAGS_AT + 1;
export const CERTAIN = 65535;
/** Which empty board the position is compared with: without fouls, or in Renju for Black or for White. */
export const EMPTY_BOARD_AT = FLAGS_AT + 2;
export const EMPTY_BOARDS = 3;
export const MOVE_COUNT_AT = FLAGS_AT + 3;
/** The moves to order follow, the best first. Each starts with its cell, and its two nearnesses in a byte each. */
export const MOVES_AT = FLAGS_AT + 4;
/** Then each of its lines has its row of `lineBiases`, and its backward and forward rays in a byte each. */
export const LINES_AT = 2;
export const MOVE_LENGTH = LINES_AT + 4 * 2;
export const LONGEST_SAMPLE = MOVES_AT + MOVE_LENGTH * BOARD_CELLS;

/** The 21 values of `NEARNESS`, rounded up for the vector arithmetic. */
export const NEARNESS_COLUMNS = 24;
