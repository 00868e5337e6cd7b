import { establishedUntil, type Rating } from '../../rating/rating';
import type { Rating as RatingRow } from '../generated/sqlite/client';

export function parseRating(row: RatingRow): Rating {
  const { rating, deviation, volatility, games } = row;
  return { rating, deviation, volatility, games, playedAt: Number(row.playedAt) };
}

export function makeRatingRow(account: string, rules: string, rating: Rating): object {
  const until = establishedUntil(rating);
  return { account, rules, ...rating, establishedUntil: until, isEstablished: until !== null };
}
