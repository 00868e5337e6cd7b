/** Finding an opponent, and playing the same one again. */
import { NEVER_ABORTED } from '../timers';
import { rememberGame, tokensOf } from './memory';
import {
  client,
  Refused,
  isRefusal,
  makeKey,
  NO_RETRY,
  request,
  RETRY_BRIEFLY,
  RETRY_THROUGH_RESTART,
} from './request';
import { seatsIn, tokenFor } from './seats';
import { bearer, session } from './session';
import { type Game, type GameSummary, type NewPairing, type Seat } from './types';

/** Without the key, a repeat after the game has started would ask for a second one. */
export function findOpponent(body: NewPairing, signal: AbortSignal): Promise<GameSummary> {
  const params = { header: { 'idempotency-key': makeKey() } };
  const headers = bearer(session?.token);
  return request(signal, RETRY_THROUGH_RESTART, (signal) =>
    client.POST('/pairings', { params, body, headers, signal }),
  );
}

/** Calls off the visitor's waiting games, except any that has started or ended meanwhile. */
export async function withdraw(games: readonly GameSummary[]): Promise<void> {
  async function abort(game: GameSummary): Promise<void> {
    const options = {
      params: { path: { id: game.id } },
      headers: bearer(tokenFor(game, seatsIn(game)[0])),
      body: { type: 'abort', expectedVersion: game.version },
    } as const;
    await request(NEVER_ABORTED, RETRY_BRIEFLY, (signal) =>
      client.POST('/games/{id}/actions', { ...options, keepalive: true, signal }),
    ).catch((error: unknown) => {
      if (!isRefusal(error, 'version_conflict') && !isRefusal(error, 'game_over')) throw error;
    });
  }
  await Promise.all(games.map(abort));
}

/** Accepts this very offer. Asking for a rematch would make a new one if this one is withdrawn. */
export async function acceptOffer(
  offer: GameSummary,
  seat: Seat,
  signal: AbortSignal,
): Promise<void> {
  const { id, rematchOf } = offer;
  const options = {
    params: { path: { id }, query: { wait: false }, header: { 'idempotency-key': makeKey() } },
    headers: bearer(tokenFor(offer, seat)),
  };
  try {
    const { token } = await request(signal, RETRY_THROUGH_RESTART, (signal) =>
      client.POST('/games/{id}/join', { ...options, body: {}, signal }),
    );
    if (token) rememberGame(id, { [seat]: token });
  } catch (error) {
    // Nobody else can take the seat, so the visitor has accepted already, perhaps in another tab.
    if (!(error instanceof Refused && error.problem.kind === 'seats_taken')) throw error;
    if (rematchOf) await takeRematch(rematchOf, signal);
  }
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
