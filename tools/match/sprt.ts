/**
 * The sequential probability ratio test. It ends a match as soon as the results tell two hypotheses
 * apart, which takes far fewer games than a fixed number when the difference is large.
 */
import type { Tally } from './tally';

/** The chance of choosing either hypothesis when the other is true. */
const ERROR_RATE = 0.05;
export const BOUND = Math.log((1 - ERROR_RATE) / ERROR_RATE);

/** By how many Elo points the first player is stronger, if the change is useless and if it is a gain. */
export interface Hypotheses {
  readonly low: number;
  readonly high: number;
}

const scoreAt = (elo: number): number => 1 / (1 + 10 ** (-elo / 400));

/** How much likelier the results are under `high` than under `low`, if pairs' scores are about normal. */
export function logLikelihoodRatio(tally: Tally, { low, high }: Hypotheses): number {
  const [a, b] = [scoreAt(low), scoreAt(high)];
  // A won and a lost pair are imagined, or a few equal pairs at the start would seem to leave no doubt.
  const variance = (tally.squaredDeviations + 2 * 0.5 ** 2) / (tally.pairCount + 2);
  return (tally.pairCount * (b - a) * (2 * tally.score - a - b)) / (2 * variance);
}

/** The hypothesis that holds, or null while more games are needed. */
export function verdictOf(tally: Tally, hypotheses: Hypotheses): keyof Hypotheses | null {
  const ratio = logLikelihoodRatio(tally, hypotheses);
  if (ratio >= BOUND) return 'high';
  return ratio <= -BOUND ? 'low' : null;
}
