import { POINTS_PER_LOGIT } from './weights/features';

/** Scores are for the side to move. A win in n plies is `Win - n`. */
export const enum Score {
  Draw = 0,
  MaxEvaluation = 6000,
  /** Anything beyond is a win or a loss that the search saw to its end. */
  Decided = 29_000,
  Win = 30_000,
  Infinite = 31_000,
}

export const winProbability = (score: number): number =>
  1 / (1 + Math.exp(-score / POINTS_PER_LOGIT));
