/** Works out whether a request is from a tournament's arbiter or from one of its entrants. */
import { Refusal } from '../../errors/refusal';
import type { Entrant, Tournament } from '../../tournament/tournament';
import type { Bearer } from '../games/seat-auth';
import { matchesToken } from '../secrets';

export interface Roles {
  readonly isArbiter: boolean;
  /** An account can be both the arbiter and an entrant. */
  readonly entrant: Entrant | undefined;
}

/** An account may have no role. Without a token, or with an unknown one, the request is refused. */
export function rolesOf(tournament: Tournament, { isAdmin, account, token }: Bearer): Roles {
  const { owner, entrants, tokenHash } = tournament;
  if (account !== undefined) {
    const entrant = entrants.find((entrant) => entrant.account === account);
    return { isArbiter: account === owner, entrant };
  }
  if (token === undefined) {
    const detail = `This needs one of the tournament's tokens, or an account's. Send it as Authorization: Bearer <token>.`;
    throw new Refusal('token_required', detail, { kind: 'tournament_token' });
  }
  if (isAdmin || matchesToken(token, tokenHash)) return { isArbiter: true, entrant: undefined };
  const entrant = entrants.find((entrant) => matchesToken(token, entrant.tokenHash));
  if (entrant) return { isArbiter: false, entrant };
  const detail = `This is neither the arbiter's token nor an entrant's. The arbiter can replace an entrant's.`;
  throw new Refusal('invalid_token', detail, { kind: 'tournament_token' });
}

export const notArbiter = (): Refusal =>
  new Refusal('not_permitted', "Only the tournament's arbiter may do this.", {
    kind: 'not_arbiter',
  });

export function checkArbiter(tournament: Tournament, bearer: Bearer): void {
  if (!rolesOf(tournament, bearer).isArbiter) throw notArbiter();
}
