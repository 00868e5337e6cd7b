/**
 * The network's sizes and fixed-point scales. AssemblyScript compiles this file too, so it holds
 * only plain constants.
 */

/** A cell's vector has this many numbers from one side's point of view, and as many from the other's. */
export const CHANNELS = 16;
export const WIDTH = 2 * CHANNELS;
/** This many of each view's channels are also mixed with the neighbours'. Mixing all is too slow for what it gains. */
export const MIXED_CHANNELS = 8;
/** A cell's vector, and then its mixed channels from both views. */
export const CELL_FEATURES = WIDTH + 2 * MIXED_CHANNELS;

/** The last channels of the mover's view are also weighed along a move's lines, this many cells each way. */
export const LINE_CHANNELS = 8;
export const LINE_REACH = 4;
/** The sums of the four lines' outputs, and then their highest. */
export const LINE_FEATURES = 2 * LINE_CHANNELS;
/** Each of a ray's first three cells is empty, a stone of either side, or off the board. */
export const RAYS = 4 * 4 * 4;
/** A row of weights for the move's own cell, and for each cell of a ray by what lies before it. */
export const RAY_ROWS = 1 + (1 + 4 + 16 + 64);
/** Both sides' shapes on one line, in four bits each. */
export const SHAPE_PAIRS = 256;
/** What a move's logit is a weighted sum of. */
export const MOVE_FEATURES = CELL_FEATURES + LINE_FEATURES;

/** The small network that makes the table of cell vectors. */
export const CELL_INPUTS = 72;
export const CELL_HIDDEN = 64;
/** One row for each multiset of four of the 15 shapes. */
export const CELL_ROWS = 3060;

/** The head reads the sums of the cells' features, and then flags that describe the whole position. */
export const FLAGS = 16;
export const HEAD_INPUTS = CELL_FEATURES + FLAGS;
export const HIDDEN = 48;
export const VALUE_HIDDEN = 16;

/** How many bits follow the binary point in cell vectors, in the weights of mixing and of rays, and in everything else. */
export const CELL_BITS = 7;
export const MIX_BITS = 5;
export const HEAD_BITS = 10;

/** Cell vectors are clipped to this, so that nine of them can be mixed in 16 bits. */
export const CELL_LIMIT = 255;
/** Sums over the board are divided by 2 to this power, to bring them near 1. */
export const SUM_BITS = 4;

/** The mixing layer's rows: a weight for the cell itself, its four sides and its four corners, and a bias. */
export const MIX_ROWS = 4;
