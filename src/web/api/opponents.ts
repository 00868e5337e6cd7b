/** Finding an opponent, and playing the same one again. */
import { listOwnGames } from './accounts';
import { rememberGame, tokensOf } from './memory';
import { client, isRefusal, NO_RETRY, request, RETRY_THROUGH_RESTART } from './request';
import { bearer, session } from './session';
import type { Game, GameSummary, NewPairing } from './types';

/**
 * A pairing takes no idempotency key. Asking again gives the same game while it waits, but a second
 * one once it has started. So each further try first looks for such a game among the visitor's own.
 */
export async function findOpponent(body: NewPairing, signal: AbortSignal): Promise<GameSummary> {
  const { rules, opening, size, rated } = body;
  const query = { status: 'playing', rules, opening, limit: 100 } as const;
  const earlier = (await listOwnGames(query, signal)).games.map(({ id }) => id);
  const isOutcome = (game: GameSummary): boolean =>
    !earlier.includes(game.id) && game.size === size && game.rated === rated && !game.rematchOf;
  const headers = bearer(session?.token);
  let tries = 0;
  return request<GameSummary>(signal, RETRY_THROUGH_RESTART, async (signal) => {
    if (tries++ > 0) {
      const reply = await client.GET('/account/games', { params: { query }, headers, signal });
      const started = reply.data?.games.find(isOutcome);
      if (started || !reply.data) return { ...reply, data: started };
    }
    return client.POST('/pairings', { body, headers, signal });
  });
}

/** Offers a rematch of the game `id`, or accepts it. A repeat gives the same game and token. */
export async function takeRematch(id: string, signal: AbortSignal): Promise<Game> {
  const [token = session?.token] = Object.values(tokensOf(id));
  const options = { params: { path: { id }, query: { wait: false } }, headers: bearer(token) };
  const game = await request(signal, RETRY_THROUGH_RESTART, (signal) =>
    client.POST('/games/{id}/rematch', { ...options, body: {}, signal }),
  );
  if (game.seat && game.token) rememberGame(game.id, { [game.seat]: game.token });
  return game;
}

/** Null while none is on offer or has been played. */
export const readRematch = (id: string, signal: AbortSignal): Promise<Game | null> =>
  request(signal, { ...NO_RETRY, timeoutMs: 5000 }, (signal) =>
    client.GET('/games/{id}/rematch', { params: { path: { id } }, signal }),
  ).catch((error: unknown) => {
    if (isRefusal(error, 'not_found')) return null;
    throw error;
  });
