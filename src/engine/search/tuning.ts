/** Depths are in eighths of a ply. */
export const enum Depth {
  Ply = 8,
}

/** Unless a comment says otherwise, these are points or eighths of a ply. `npm run tune` finds them. */
export const TUNING = {
  /**
   * The depth used up by a four, the block of an open three, an open three, and a move that builds
   * nothing. Any other move uses a whole ply.
   */
  fourCost: 2,
  blockCost: 3,
  threeCost: 4,
  quietCost: 9,

  futilityBase: -18,
  futilityPerPly: 93,
  futilityUnderPressure: 155,
  razorBase: -35,
  razorPerPly: 190,
  razorWithFours: 26,

  /** How many moves a node tries: a base, and so many eighths for each ply squared. */
  movesBase: 6,
  movesPerPlySquared: 3,
  /** How far a move's order may fall below the best one before the move is pruned. */
  orderGapBase: 450,
  orderGapPerPly: 145,
  /** In sixteenths of a point for each point by which the evaluation is below alpha. */
  orderGapPerDeficit: 4,

  /** In 64ths of a ply, times the logarithms of the depth and of the move's number. */
  lateReduction: 17,
  /** For each 1,024 points by which the move's order is below the best one. */
  gapReduction: 29,
  /** For each 256 points by which the evaluation is below alpha. */
  deficitReduction: 3,
  cutNodeReduction: 6,
  /** How much less a late move is reduced at the root and in a principal-variation node. */
  principalRelief: 4,
  /** The depth taken off a node for which the transposition table has no move. */
  unknownNodeReduction: 2,
  /** How much shallower than the search a stored score may be, and still be used. */
  tableSlack: 3,

  singularDepth: 53,
  singularMargin: 68,
  singularExtension: 4,

  /** In 256ths. */
  historyWeight: 14,
  replyWeight: 26,

  /** The weight of the previous ply's value in the evaluation, in sixteenths. */
  steadiness: 4,
  /** The weights of the three corrections, in sixteenths. */
  foursCorrection: 3,
  lastMoveCorrection: 7,
  lastTwoCorrection: 7,
  /** How much a search counts for in a correction, in 512ths for each ply of its depth. */
  correctionRate: 24,

  /** The initial half-width of the aspiration window at the root. */
  aspiration: 28,
};

export type Tuning = Readonly<typeof TUNING>;
