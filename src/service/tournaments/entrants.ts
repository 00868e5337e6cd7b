/** Entering a tournament and leaving it, and the arbiter's corrections to an entry. */
import { Refusal } from '../../errors/refusal';
import type { Store } from '../../store/store';
import {
  addEntrant,
  editEntrant,
  type EntrantEdit,
  entrantWithId,
  type NewEntrant,
  removeEntrant,
  replaceToken,
} from '../../tournament/entrants';
import type { Tournament } from '../../tournament/tournament';
import { type EntrantView, viewEntrant } from '../../tournament/view';
import type { Accounts } from '../accounts/accounts';
import { checkSameRequest, type KeyedRequest, makeKeyRecord } from '../games/idempotency';
import type { Bearer } from '../games/seat-auth';
import { derivedId, issueToken, newGameId, recallToken } from '../secrets';
import type { ChangeRequest, TournamentLedger } from './ledger';
import { notArbiter, rolesOf } from './roles';

/** With neither a name nor an account, the caller's own account enters. */
export interface Entry {
  readonly name?: string;
  readonly account?: string;
  readonly rating?: number | null;
}

interface Entered {
  readonly entrant: EntrantView;
  readonly token: string | null;
  readonly isReplayed: boolean;
}

export class Entrants {
  constructor(
    private readonly ledger: TournamentLedger,
    private readonly accounts: Accounts,
    private readonly store: Store,
  ) {}

  async enter(request: ChangeRequest, entry: Entry, keyed?: KeyedRequest): Promise<Entered> {
    const { bearer } = request;
    const known = await this.ledger.read(request.id);
    const { isArbiter } = rolesOf(known, bearer);
    if (!isArbiter && !(await this.isOwnEntry(entry, bearer))) throw notArbiter();
    const person = await this.personOf(entry, bearer, known);
    const keyRecord = keyed && makeKeyRecord(`entry:${request.id}:${bearer.account ?? ''}`, keyed);
    const id = keyRecord ? derivedId(keyRecord.keyHash) : newGameId();
    const issued = person.account === null ? issueToken(keyed?.key) : null;
    const secrets = {
      tokenHash: issued?.hash ?? null,
      requestHash: keyRecord?.requestHash ?? null,
    };

    let isReplayed = false;
    // A repeat finds the tournament changed by its own first try, so its `If-Match` does not count.
    const target = known.entrants.some((entrant) => entrant.id === id)
      ? { id: request.id }
      : request;
    const after = await this.ledger.change(target, (tournament) => {
      const earlier = tournament.entrants.find((entrant) => entrant.id === id);
      isReplayed = earlier !== undefined;
      if (earlier && keyRecord) {
        checkSameRequest(keyRecord, earlier.requestHash);
        return { tournament };
      }
      if (!isArbiter && tournament.settings.entry !== 'open') throw entryClosed();
      return { tournament: addEntrant(tournament, { id, ...person, ...secrets }) };
    });
    const token = isReplayed
      ? recallToken(keyed?.key, entrantWithId(after, id).tokenHash)
      : (issued?.token ?? null);
    return { entrant: viewEntrant(after, id), token, isReplayed };
  }

  /** The caller's own entry, with the game of its board in the latest round. */
  async own(id: string, bearer: Bearer): Promise<EntrantView & { gameId: string | null }> {
    const tournament = await this.ledger.read(id);
    const { entrant } = rolesOf(tournament, bearer);
    if (!entrant) {
      const detail = "This needs an entrant's token, or that of an account which has entered.";
      throw new Refusal('not_permitted', detail, { kind: 'not_entrant' });
    }
    const board = tournament.rounds
      .at(-1)
      ?.boards.find(({ player1, player2 }) => [player1, player2].includes(entrant.id));
    return { ...viewEntrant(tournament, entrant.id), gameId: board?.gameId ?? null };
  }

  async edit(request: ChangeRequest, id: string, edit: EntrantEdit): Promise<EntrantView> {
    await this.ledger.readAsArbiter(request);
    const after = await this.ledger.change(request, (tournament) => ({
      tournament: editEntrant(tournament, id, edit),
    }));
    return viewEntrant(after, id);
  }

  async replaceToken(request: ChangeRequest, id: string): Promise<string> {
    await this.ledger.readAsArbiter(request);
    const { token, hash } = issueToken(undefined);
    await this.ledger.change(request, (tournament) => ({
      tournament: replaceToken(tournament, id, hash),
    }));
    return token;
  }

  async remove(request: ChangeRequest, id: string): Promise<void> {
    const { isArbiter, entrant } = rolesOf(await this.ledger.read(request.id), request.bearer);
    if (!isArbiter && entrant?.id !== id) throw notArbiter();
    await this.ledger.change(request, (tournament) => ({
      tournament: removeEntrant(tournament, id),
    }));
  }

  private async isOwnEntry({ name, account, rating }: Entry, bearer: Bearer): Promise<boolean> {
    if (bearer.account === undefined || name !== undefined || rating !== undefined) return false;
    return (
      account === undefined || (await this.accounts.find(account))?.username === bearer.account
    );
  }

  /** An account enters under its own name, and its rating in the tournament's rule set. */
  private async personOf(
    { name, account, rating }: Entry,
    bearer: Bearer,
    { settings }: Tournament,
  ): Promise<Pick<NewEntrant, 'name' | 'account' | 'rating'>> {
    if (name !== undefined) return { name, account: null, rating: rating ?? null };
    const named = account ?? bearer.account;
    if (named === undefined)
      throw Refusal.ofField('name', "expected the entrant's name or account");
    const { username } = await this.accounts.require(named);
    const own = (await this.store.ratings.inRuleSet(settings.game.rules, [username])).get(username);
    return {
      name: username,
      account: username,
      rating: rating ?? (own ? Math.round(own.rating) : null),
    };
  }
}

const entryClosed = (): Refusal =>
  new Refusal('not_permitted', 'Only the arbiter enters players in this tournament.', {
    kind: 'entry_closed',
  });
