/** Depths are in eighths of a ply. */
export const enum Depth {
  Ply = 8,
}

/** The search's margins, in points and eighths of a ply. */
export const TUNING = {
  /**
   * The depth used up by blocking an open three, and by playing a four. Any other move uses a whole
   * ply.
   */
  blockCost: 2,
  fourCost: 1,
  futilityBase: -23,
  futilityPerPly: 77,
  futilityUnderPressure: 121,
  razorBase: 30,
  razorPerPly: 109,
  /** How many moves a node tries: a base, and so many eighths for each ply squared. */
  movesBase: 5,
  movesPerPlySquared: 4,
  /** How far a move's ordering score may fall below the best one before the move is pruned. */
  orderGapBase: 476,
  orderGapPerPly: 137,
  /** The wider limit that applies while every move tried so far loses. */
  orderGapWhenLost: 2000,
  lateReduction: 16,
  gapReduction: 22,
  cutNodeReduction: 10,
  /** How much less a late move is reduced in a principal-variation node. */
  principalRelief: 4,

  /** The depth taken off a node for which the transposition table has no move. */
  unknownNodeReduction: 3,
  singularDepth: 50,
  singularMargin: 59,
  historyWeight: 20,
  /** The weight of the previous ply's evaluation in the smoothed evaluation, in sixteenths. */
  steadiness: 6,
  /** The initial half-width of the aspiration window at the root. */
  aspiration: 36,
};

export type Tuning = Readonly<typeof TUNING>;
