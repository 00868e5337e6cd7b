import { MAX_MOVES } from '../rules/rule-set';

/** Moves and passes. The root is not counted. */
export const MAX_NODES = 1_000_000;
/** The most moves that lead to a node. A path of this length still fits in a URL. */
export const MAX_DEPTH = MAX_MOVES;

// Lengths are in code points.
export const MAX_TITLE_LENGTH = 200;
export const MAX_COMMENT_LENGTH = 20_000;
/** A node has at most one label on each point of the board. */
export const MAX_LABEL_LENGTH = 32;
