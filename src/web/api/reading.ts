/** The calls that change no game. */
import type { operations } from '../generated/api';
import { pause } from '../timers';
import { API_ADDRESS } from './address';
import { requestWithKey } from './api-key';
import { RETRY_BRIEFLY, client, RETRY_THROUGH_RESTART, NO_RETRY, request } from './request';
import type { Catalogue, Forbidden, Game, GameEvent, GamePage, Hint, Review } from './types';

export type Filters = NonNullable<operations['listGames']['parameters']['query']>;

const REVIEW_POLL_MS = 600;

let catalogue: Catalogue | undefined;

export async function readCatalogue(signal: AbortSignal): Promise<Catalogue> {
  return (catalogue ??= await request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/rules', { signal }),
  ));
}

export const readGame = (id: string, signal: AbortSignal): Promise<Game> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/games/{id}', { params: { path: { id } }, signal }),
  );

export const listGames = (query: Filters, signal: AbortSignal): Promise<GamePage> =>
  request(signal, RETRY_BRIEFLY, (signal) => client.GET('/games', { params: { query }, signal }));

export async function readLastEvent(id: string, signal: AbortSignal): Promise<GameEvent | null> {
  const { events } = await request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/games/{id}/history', { params: { path: { id } }, signal }),
  );
  return events.at(-1) ?? null;
}

export async function readForbidden(
  id: string,
  n: number,
  signal: AbortSignal,
): Promise<Forbidden[]> {
  const { forbidden } = await request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/games/{id}/positions/{n}', { params: { path: { id, n } }, signal }),
  );
  return forbidden ?? [];
}

export const readHint = (id: string, signal: AbortSignal): Promise<Hint> =>
  requestWithKey(signal, NO_RETRY, (signal, headers) =>
    client.GET('/games/{id}/hint', { params: { path: { id } }, headers, signal }),
  );

export async function readReview(
  id: string,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<Review> {
  const params = { path: { id }, query: { wait: false } };
  for (;;) {
    const answer = await requestWithKey(signal, RETRY_THROUGH_RESTART, (signal, headers) =>
      client.GET('/games/{id}/review', { params, headers, signal }),
    );
    if ('moves' in answer) return answer;
    onProgress(answer.progress);
    await pause(REVIEW_POLL_MS, signal);
  }
}

/** For a link to a game's record or picture, such as `board.gif`. */
export const fileAddress = (id: string, file: string): string =>
  `${API_ADDRESS}/games/${encodeURIComponent(id)}/${file}`;
