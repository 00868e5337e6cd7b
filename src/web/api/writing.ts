/**
 * The calls that change something. Each gets one idempotency key for all its tries, so a lost
 * answer is asked for again without playing twice. None waits for the computer: the stream tells.
 */
import { requestWithKey } from './api-key';
import { forgetGame, pendingJoin, rememberGame, setPendingJoin, tokensOf } from './memory';
import { client, RETRY_THROUGH_RESTART, isFinal, isRefusal, makeKey, request } from './request';
import { tokenFor } from './seats';
import { bearer, session } from './session';
import { type Action, type Game, type GameSummary, type NewGame, type Seat, SEATS } from './types';

/** A move or an action. */
export type Submission =
  Action | { readonly type: 'move'; readonly move: string; readonly expectedVersion?: number };

const query = { wait: false };

export async function createGame(body: NewGame, signal: AbortSignal): Promise<Game> {
  const params = { query, header: { 'idempotency-key': makeKey() } };
  const game = await requestWithKey(signal, RETRY_THROUGH_RESTART, (signal, headers) =>
    client.POST('/games', { params, headers, body, signal }),
  );
  // An account's games are the server's to remember, so they leave this browser with it.
  const hasGuest = Object.keys(game.tokens ?? {}).length > 0;
  if (hasGuest || SEATS.every((seat) => !game.players[seat].account))
    rememberGame(game.id, game.tokens);
  return game;
}

export function joinGame(id: string, name: string | null, signal: AbortSignal): Promise<Game> {
  if (!session) return joinAsGuest(id, name, signal);
  const params = { path: { id }, query, header: { 'idempotency-key': makeKey() } };
  const headers = bearer(session.token);
  return request(signal, RETRY_THROUGH_RESTART, (signal) =>
    client.POST('/games/{id}/join', { params, headers, body: {}, signal }),
  );
}

async function joinAsGuest(
  id: string,
  wantedName: string | null,
  signal: AbortSignal,
): Promise<Game> {
  // An unanswered join may have taken the seat, and only the very same request gives its token back.
  const { key, name } = pendingJoin(id) ?? { key: makeKey(), name: wantedName };
  // Saved first: a seat is given once, and a reload before the answer must not lose it.
  setPendingJoin(id, { key, name });
  rememberGame(id);
  const params = { path: { id }, query, header: { 'idempotency-key': key } };
  try {
    const game = await request(signal, RETRY_THROUGH_RESTART, (signal) =>
      client.POST('/games/{id}/join', { params, body: { name }, signal }),
    );
    rememberGame(id, { [game.seat]: game.token });
    setPendingJoin(id, null);
    return game;
  } catch (error) {
    // A server that is only busy has not said whether an earlier try took the seat.
    if (isFinal(error) && !isRefusal(error, 'rate_limited')) {
      setPendingJoin(id, null);
      if (Object.keys(tokensOf(id)).length === 0) forgetGame(id);
    }
    throw error;
  }
}

/**
 * Asks again about a join that got no answer, which gives back the token if that join took the seat.
 * It waits until the seat is taken, so that it can never take one that the visitor has given up on.
 */
export async function recoverSeat({ id, status }: Game, signal: AbortSignal): Promise<Game | null> {
  const join = status !== 'waiting' && pendingJoin(id);
  return join ? joinAsGuest(id, join.name, signal).catch(() => null) : null;
}

export function submit(
  game: GameSummary,
  player: Seat,
  submission: Submission,
  signal: AbortSignal,
): Promise<Game> {
  const options = {
    params: { path: { id: game.id }, query, header: { 'idempotency-key': makeKey() } },
    headers: bearer(tokenFor(game, player)),
  };
  return request(signal, RETRY_THROUGH_RESTART, (signal) => {
    if (submission.type !== 'move')
      return client.POST('/games/{id}/actions', {
        ...options,
        body: { ...submission, player },
        signal,
      });
    const { type, ...move } = submission;
    return client.POST('/games/{id}/moves', { ...options, body: { ...move, player }, signal });
  });
}
