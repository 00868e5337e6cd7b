/** What anyone can read about accounts and their ratings. */
import { client, request, RETRY_BRIEFLY } from './request';
import type { Account, GameRatings, Leaderboard, RatingHistory, Rules } from './types';

const CHARTED_GAMES = 100;

export const readAccount = (username: string, signal: AbortSignal): Promise<Account> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/accounts/{username}', { params: { path: { username } }, signal }),
  );

export function readRatingHistory(
  username: string,
  rules: Rules,
  signal: AbortSignal,
): Promise<RatingHistory> {
  const params = { path: { username }, query: { rules, limit: CHARTED_GAMES } };
  return request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/accounts/{username}/ratings', { params, signal }),
  );
}

export const readLeaderboard = (
  query: { rules: Rules; provisional: boolean; cursor?: string },
  signal: AbortSignal,
): Promise<Leaderboard> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/leaderboard', { params: { query }, signal }),
  );

export const readGameRatings = (id: string, signal: AbortSignal): Promise<GameRatings> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/games/{id}/ratings', { params: { path: { id } }, signal }),
  );
