/** Scores are for the side to move. A win in n plies is `Win - n`. */
export const enum Score {
  Draw = 0,
  MaxEvaluation = 6000,
  /**
   * A score above this, or below its negative, is a win or a loss that the search followed to the
   * end.
   */
  Decided = 29_000,
  Win = 30_000,
  Infinite = 31_000,
}

/** The network's logits, for the value and the order of moves alike, are this many points each. */
export const POINTS_PER_LOGIT = 200;

/** In real games, a lead of this many points multiplies the odds by e. From `npm run fit:curve`. */
const POINTS_PER_ODDS = 300;

export const winProbability = (score: number, scale = POINTS_PER_ODDS): number =>
  1 / (1 + Math.exp(-score / scale));

/** A win probability is reported at least this far from 0 and 1, unless the result has been proved. */
export const UNPROVED_MARGIN = 0.001;
