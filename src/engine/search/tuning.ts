/** Depths are in eighths of a ply. */
export const enum Depth {
  Ply = 8,
}

/** The search's margins, in points and eighths of a ply. */
export const TUNING = {
  /** What a block of an open three, and a four, cost in depth. A quiet move costs a ply. */
  blockCost: 4,
  fourCost: 8,
  threeCost: 8,
  /** How far past the horizon an open three is still answered. */
  threeHorizon: 2,
  futilityBase: 40,
  futilityPerPly: 70,
  futilityUnderPressure: 40,
  razorBase: 150,
  razorPerPly: 130,
  /** How many moves a node tries: a base, and so many eighths for each ply squared. */
  movesBase: 3,
  movesPerPlySquared: 6,
  /** How far a move's order may fall below the best before it is dropped. */
  orderGapBase: 400,
  orderGapPerPly: 110,
  /** The same, while every move tried so far loses. */
  orderGapWhenLost: 1500,
  lateReduction: 35,
  gapReduction: 20,
  cutNodeReduction: 6,
  principalRelief: 4,
  failHighReduction: 4,
  unknownNodeReduction: 6,
  singularDepth: 48,
  singularMargin: 60,
  historyWeight: 16,
  aspiration: 40,
};

export type Tuning = Readonly<typeof TUNING>;
