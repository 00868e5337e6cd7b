/** Reading and creating tournaments, and what an entrant can do in one. */
import type { components } from '../generated/api';
import { API_ADDRESS } from './address';
import { requestAsAdmin } from './admin-token';
import { requestWithKey } from './api-key';
import { withKeptKey } from './kept-keys';
import {
  client,
  request,
  RETRY_BRIEFLY,
  RETRY_THROUGH_RESTART,
  TRY_ONCE,
  Unanswered,
} from './request';
import { bearer, session } from './session';
import { keepOf, keptOf } from './tournament-memory';
import type { TournamentStreamMessage } from './types';

type Schemas = components['schemas'];

export type BoardResult = Schemas['BoardResult'];
export type Entrant = Schemas['Entrant'];
export type NewEntrant = Schemas['NewEntrant'];
export type NewTournament = Schemas['NewTournament'];
export type Round = Schemas['Round'];
export type Standing = Schemas['Standing'];
export type TieBreak = Schemas['TieBreak'];
export type Tournament = Schemas['Tournament'];
export type TournamentBoard = Schemas['TournamentBoard'];
export type TournamentSummary = Schemas['TournamentSummary'];
export type TournamentState = Omit<TournamentStreamMessage, 'serverTime'>;

export const readTournament = (id: string, signal: AbortSignal): Promise<Tournament> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/tournaments/{id}', { params: { path: { id } }, signal }),
  );

export const readRound = (id: string, round: number, signal: AbortSignal): Promise<Round> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/tournaments/{id}/rounds/{n}', { params: { path: { id, n: round } }, signal }),
  );

/** What a message of the tournament's stream would say. */
export async function readState(id: string, signal: AbortSignal): Promise<TournamentState> {
  const tournament = await readTournament(id, signal);
  const [round, { standings }] = await Promise.all([
    tournament.round > 0 ? readRound(id, tournament.round, signal) : null,
    request(signal, RETRY_BRIEFLY, (signal) =>
      client.GET('/tournaments/{id}/standings', { params: { path: { id } }, signal }),
    ),
  ]);
  return { tournament, round, standings };
}

export const listTournaments = (
  query: { readonly mine?: true; readonly cursor?: string },
  signal: AbortSignal,
): Promise<{ tournaments: TournamentSummary[]; nextCursor: string | null }> => {
  const options = { params: { query }, headers: bearer(query.mine && session?.token) };
  return request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/tournaments', { ...options, signal }),
  );
};

export const exportAddress = (id: string, format: string): string =>
  `${API_ADDRESS}/tournaments/${id}/export?format=${format}`;

export async function createTournament(body: NewTournament, signal: AbortSignal): Promise<string> {
  const send = body.game?.rated ? requestAsAdmin : requestWithKey;
  const { id, owner, token } = await withKeptKey(body, (header) =>
    send(signal, RETRY_THROUGH_RESTART, (signal, headers) =>
      client.POST('/tournaments', { params: { header }, headers, body, signal }),
    ),
  );
  keepOf(id, owner ? { ownersToken: token } : { arbiter: token });
  return id;
}

export const readEntrantOf = (id: string, token: string, signal: AbortSignal): Promise<Entrant> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/tournaments/{id}/entrant', {
      params: { path: { id } },
      headers: bearer(token),
      signal,
    }),
  );

/** The entrant whose link was opened in this browser, or else that of the visitor's account. */
export function ownEntrant({ id, entrants }: Tournament): Entrant | undefined {
  const linked = keptOf(id).entrant?.id;
  return (
    entrants.find((entrant) => entrant.id === linked) ??
    entrants.find(({ account }) => account === session?.username)
  );
}

export const enterOwnAccount = (id: string, signal: AbortSignal): Promise<Entrant> =>
  withKeptKey({ id, self: session?.username }, (header) =>
    request(signal, RETRY_THROUGH_RESTART, (signal) =>
      client.POST('/tournaments/{id}/entrants', {
        params: { path: { id }, header },
        headers: bearer(session?.token),
        body: {},
        signal,
      }),
    ),
  );

/** `token` is the arbiter's, or that entrant's own. */
export const removeEntrant = (
  id: string,
  entrant: string,
  token: string | undefined,
  signal: AbortSignal,
): Promise<unknown> =>
  request(signal, TRY_ONCE, (signal) =>
    client.DELETE('/tournaments/{id}/entrants/{entrant}', {
      params: { path: { id, entrant } },
      headers: bearer(token),
      signal,
    }),
  ).catch(
    unlessDone(id, signal, ({ entrants }) =>
      entrants.every(({ id, withdrawn }) => id !== entrant || withdrawn),
    ),
  );

/** For the `catch` of a step that is not safe to repeat. If no answer came, the tournament shows whether it was made. */
export const unlessDone =
  (id: string, signal: AbortSignal, isDone: (tournament: Tournament) => boolean) =>
  async (error: unknown): Promise<void> => {
    if (!(error instanceof Unanswered && isDone(await readTournament(id, signal)))) throw error;
  };
