/** How this server uses Glicko-2: each game is a rating period, and so is each whole week without one. */
import {
  afterIdlePeriods,
  afterPeriod,
  idlePeriodsWithin,
  NEWCOMER,
  type Strength,
} from './glicko2';

export const IDLE_PERIOD_MS = 7 * 24 * 60 * 60 * 1000;
/** A rating is provisional while its deviation is above this. */
export const PROVISIONAL_DEVIATION = 110;

/** An account's rating in one rule set, as it was after its last game. It is not rounded. */
export interface Rating extends Strength {
  readonly games: number;
  readonly playedAt: number;
}

export interface RatingView {
  readonly rating: number;
  readonly deviation: number;
  readonly provisional: boolean;
  readonly games: number;
}

export function strengthAt(rating: Rating | undefined, now: number): Strength {
  if (!rating) return NEWCOMER;
  const idleWeeks = Math.floor(Math.max(0, now - rating.playedAt) / IDLE_PERIOD_MS);
  return afterIdlePeriods(rating, idleWeeks);
}

/** Both ratings are as they were before the game, and undefined for a newcomer. */
export function afterGame(
  own: Rating | undefined,
  opponent: Rating | undefined,
  score: number,
  at: number,
): Rating {
  return {
    ...afterPeriod(strengthAt(own, at), [{ opponent: strengthAt(opponent, at), score }]),
    games: (own?.games ?? 0) + 1,
    playedAt: Math.max(at, own?.playedAt ?? at),
  };
}

/** When idle weeks will have made the rating provisional. Null if it is provisional already. */
export function establishedUntil(rating: Rating): number | null {
  const weeks = idlePeriodsWithin(rating, PROVISIONAL_DEVIATION);
  return weeks < 0 ? null : rating.playedAt + (weeks + 1) * IDLE_PERIOD_MS;
}

export function viewRating(rating: Rating, now: number): RatingView {
  const { deviation } = strengthAt(rating, now);
  return {
    rating: Math.round(rating.rating),
    deviation: Math.round(deviation),
    provisional: deviation > PROVISIONAL_DEVIATION,
    games: rating.games,
  };
}

/** The rating is compared as it is shown, in whole points. A null range admits everyone. */
export function isInRange(
  rating: Rating | undefined,
  range: readonly [low: number, high: number] | null,
): boolean {
  const points = Math.round((rating ?? NEWCOMER).rating);
  return range === null || (range[0] <= points && points <= range[1]);
}
