/** Depths are in eighths of a ply. */
export const enum Depth {
  Ply = 8,
}

/** The search's margins, in points and eighths of a ply. */
export const TUNING = {
  /** What a block of an open three, and a four, cost in depth. A quiet move costs a ply. */
  blockCost: 3,
  fourCost: 6,
  futilityBase: 5,
  futilityPerPly: 52,
  futilityUnderPressure: 120,
  razorBase: 100,
  razorPerPly: 140,
  /** How many moves a node tries: a base, and so many eighths for each ply squared. */
  movesBase: 6,
  movesPerPlySquared: 4,
  /** How far a move's order may fall below the best before it is dropped. */
  orderGapBase: 300,
  orderGapPerPly: 150,
  /** The same, while every move tried so far loses. */
  orderGapWhenLost: 1750,
  lateReduction: 24,
  gapReduction: 22,
  cutNodeReduction: 6,
  principalRelief: 4,

  unknownNodeReduction: 3,
  singularDepth: 43,
  singularMargin: 46,
  historyWeight: 25,
  /** The sixteenths of an evaluation that come from the position before. */
  steadiness: 6,
  aspiration: 36,
};

export type Tuning = Readonly<typeof TUNING>;
