/** The calls that only a tournament's arbiter may make. */
import type { components } from '../generated/api';
import { isUnanswered, withKeptKey } from './kept-keys';
import {
  client,
  isRefusal,
  makeKey,
  type Reply,
  request,
  RETRY_BRIEFLY,
  RETRY_THROUGH_RESTART,
  type RetryPolicy,
  TRY_ONCE,
} from './request';
import { bearer, session } from './session';
import { forgetTournament, keepEntrantToken, keptOf } from './tournament-memory';
import {
  type NewEntrant,
  readEntrantOf,
  removeEntrant,
  type TournamentSummary,
  unlessDone,
} from './tournaments';
import type { Seat } from './types';

type Schemas = components['schemas'];

export type NewRound = Schemas['NewRound'] & { readonly number: number };
export type ResultEntry = Schemas['ResultEntry'];
export type TournamentEdit = Schemas['TournamentEdit'];

interface Options {
  readonly headers: Record<string, string>;
  readonly signal: AbortSignal;
}

export class Arbiter {
  private constructor(
    private readonly id: string,
    private readonly token: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Null for a visitor who is not this tournament's arbiter. */
  static of({ id, owner }: TournamentSummary, signal: AbortSignal): Arbiter | null {
    const token = session && owner === session.username ? session.token : keptOf(id).arbiter;
    return token ? new Arbiter(id, token, signal) : null;
  }

  edit(body: TournamentEdit): Promise<unknown> {
    const params = { path: { id: this.id } };
    return this.send(RETRY_BRIEFLY, (options) =>
      client.PATCH('/tournaments/{id}', { ...options, params, body }),
    );
  }

  async deleteTournament(): Promise<void> {
    const params = { path: { id: this.id } };
    await this.send(RETRY_BRIEFLY, (options) =>
      client.DELETE('/tournaments/{id}', { ...options, params }),
    ).catch((error: unknown) => {
      // An earlier try may have got through.
      if (!isRefusal(error, 'tournament_not_found')) throw error;
    });
    forgetTournament(this.id);
  }

  async enter(body: NewEntrant): Promise<void> {
    const path = { id: this.id };
    const { id, token } = await withKeptKey({ ...path, body }, (header) =>
      this.send(RETRY_THROUGH_RESTART, (options) =>
        client.POST('/tournaments/{id}/entrants', { ...options, params: { path, header }, body }),
      ),
    );
    if (token) keepEntrantToken(this.id, id, token);
  }

  /** Whether the entry was sent and never answered. Sending it again only recovers its token. */
  mayHaveEntered(body: NewEntrant): boolean {
    return isUnanswered({ id: this.id, body });
  }

  editEntrant(entrant: string, body: Schemas['EntrantEdit']): Promise<unknown> {
    const params = { path: { id: this.id, entrant } };
    return this.send(RETRY_BRIEFLY, (options) =>
      client.PATCH('/tournaments/{id}/entrants/{entrant}', { ...options, params, body }),
    );
  }

  removeEntrant(entrant: string): Promise<unknown> {
    return removeEntrant(this.id, entrant, this.token, this.signal);
  }

  /** It is not repeated unasked, because a try that arrived late would undo the one that was answered. */
  async replaceToken(entrant: string): Promise<void> {
    const params = { path: { id: this.id, entrant } };
    // If the answer is lost, the old token may be dead already, and must not be handed out.
    keepEntrantToken(this.id, entrant, '');
    const { token } = await this.send(TRY_ONCE, (options) =>
      client.POST('/tournaments/{id}/entrants/{entrant}/token', { ...options, params }),
    );
    keepEntrantToken(this.id, entrant, token);
  }

  /** Forgets the entrant's token if another device has replaced it, and then gives true. */
  async forgetIfReplaced(entrant: string): Promise<boolean> {
    const token = keptOf(this.id).entrantTokens?.[entrant];
    if (!token) return false;
    const isReplaced = await readEntrantOf(this.id, token, this.signal).then(
      () => false,
      (error: unknown) => isRefusal(error, 'invalid_token'),
    );
    // This device may have made a new one meanwhile.
    if (!isReplaced || keptOf(this.id).entrantTokens?.[entrant] !== token) return false;
    keepEntrantToken(this.id, entrant, '');
    return true;
  }

  /** Gives false if that round was not the next, as when an earlier try or another arbiter has paired it. */
  async pair(body: NewRound): Promise<boolean> {
    const params = { path: { id: this.id } };
    try {
      await this.send(RETRY_BRIEFLY, (options) =>
        client.POST('/tournaments/{id}/rounds', { ...options, params, body }),
      );
      return true;
    } catch (error) {
      if (isRefusal(error, 'version_conflict')) return false;
      throw error;
    }
  }

  takeBack(round: number): Promise<unknown> {
    const params = { path: { id: this.id, n: round } };
    return this.send(TRY_ONCE, (options) =>
      client.DELETE('/tournaments/{id}/rounds/{n}', { ...options, params }),
    ).catch(unlessDone(this.id, this.signal, (tournament) => tournament.round < round));
  }

  setResult(round: number, board: number, body: ResultEntry): Promise<unknown> {
    const params = { path: { id: this.id, n: round, b: board } };
    return this.send(RETRY_THROUGH_RESTART, (options) =>
      client.PUT('/tournaments/{id}/rounds/{n}/boards/{b}', { ...options, params, body }),
    );
  }

  addTime(gameId: string, player: Seat, ms: number): Promise<unknown> {
    const params = { path: { id: gameId }, header: { 'idempotency-key': makeKey() } };
    const body = { type: 'add_time', player, ms } as const;
    return this.send(RETRY_THROUGH_RESTART, (options) =>
      client.POST('/games/{id}/actions', { ...options, params, body }),
    );
  }

  private send<Data>(
    policy: RetryPolicy,
    call: (options: Options) => Promise<Reply<Data>>,
  ): Promise<Data> {
    return request(this.signal, policy, (signal) => call({ headers: bearer(this.token), signal }));
  }
}
