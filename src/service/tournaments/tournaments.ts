/** Creating, reading, following, editing and deleting tournaments. */
import { notAllowed, Refusal } from '../../errors/refusal';
import type { Store } from '../../store/store';
import type { TournamentPage, TournamentQuery } from '../../store/tournaments/tournament-store';
import {
  completeSettings,
  editSettings,
  type SettingsEdit,
  type WantedSettings,
} from '../../tournament/settings';
import { openBoardsOf, type Tournament } from '../../tournament/tournament';
import { follow } from '../follow';
import { checkSameRequest, type KeyedRequest, makeKeyRecord } from '../games/idempotency';
import type { Ledger } from '../games/ledger';
import { derivedId, issueToken, newGameId, recallToken } from '../secrets';
import type { Listener } from '../subscriptions';
import type { Time } from '../time';
import type { BoardResults } from './board-results';
import type { ChangeRequest, TournamentLedger } from './ledger';

export interface Organiser {
  readonly account?: string;
  /** Null unless the caller lacks an API key that the server wants. */
  readonly refusalToStart: Refusal | null;
  /** Null if the caller is the admin. */
  readonly refusalUnlessAdmin: Refusal | null;
}

interface Created {
  readonly tournament: Tournament;
  readonly token: string | null;
  readonly isReplayed: boolean;
}

export class Tournaments {
  constructor(
    private readonly ledger: TournamentLedger,
    private readonly games: Ledger,
    private readonly results: BoardResults,
    private readonly store: Store,
    private readonly time: Time,
  ) {}

  async create(
    wanted: WantedSettings,
    organiser: Organiser,
    keyed?: KeyedRequest,
  ): Promise<Created> {
    // The API key cannot create a rated tournament, so asking for it first would mislead.
    if (wanted.game.rated) checkMayRate(organiser);
    if (organiser.refusalToStart) throw organiser.refusalToStart;
    const owner = organiser.account ?? null;
    const keyRecord = keyed && makeKeyRecord(`tournament:${owner ?? ''}`, keyed);
    const { token, hash } = issueToken(keyed?.key);
    const tournament: Tournament = {
      id: keyRecord ? derivedId(keyRecord.keyHash) : newGameId(),
      settings: completeSettings(wanted),
      owner,
      tokenHash: hash,
      requestHash: keyRecord?.requestHash ?? null,
      createdAt: this.time.now(),
      version: 0,
      nextRoundAt: null,
      entrants: [],
      rounds: [],
    };
    const isNew = await this.store.tournaments.insert(tournament);
    if (isNew || !keyRecord) return { tournament, token, isReplayed: false };

    const earlier = await this.ledger.read(tournament.id);
    checkSameRequest(keyRecord, earlier.requestHash);
    return {
      tournament: earlier,
      token: recallToken(keyed.key, earlier.tokenHash),
      isReplayed: true,
    };
  }

  list(query: TournamentQuery): Promise<TournamentPage> {
    return this.store.tournaments.list(query);
  }

  /** A game that this server has just ended is scored first. Another server's can take a moment longer. */
  async read(id: string): Promise<Tournament> {
    await this.results.untilScored(id);
    return this.ledger.read(id);
  }

  /** Calls `listener` with the tournament as it is, and after each change until `signal` aborts. */
  follow(id: string, signal: AbortSignal, listener: Listener<'tournament'>): Promise<void> {
    return follow<Tournament>(
      {
        read: () => this.read(id),
        subscribe: (tell) => this.ledger.subscribe(id, tell),
        versionOf: ({ version }) => version,
      },
      signal,
      listener,
    );
  }

  async edit(request: ChangeRequest, edit: SettingsEdit): Promise<Tournament> {
    await this.ledger.readAsArbiter(request);
    return this.ledger.change(request, (tournament) => ({
      tournament: editSettings(tournament, edit, this.time.now()),
    }));
  }

  async remove(request: ChangeRequest): Promise<void> {
    await this.ledger.readAsArbiter(request);
    await this.ledger.remove(request, async (tournament) => {
      if (tournament.settings.venue === 'board') return;
      const games = await this.games.readAll(openBoardsOf(tournament).map(({ gameId }) => gameId));
      const count = games.filter(({ result }) => !result).length;
      if (count === 0) return;
      const detail = `Play goes on at ${count} of this tournament's boards. Enter the results, or take the round back.`;
      throw notAllowed('games_running', detail, { count });
    });
  }
}

/** An arbiter seats accounts without asking them, so only the admin may put their ratings at stake. */
function checkMayRate({ account, refusalUnlessAdmin }: Organiser): void {
  if (!refusalUnlessAdmin) return;
  const detail = 'Only the admin token creates a rated tournament.';
  throw account === undefined
    ? refusalUnlessAdmin.reworded(`${detail} ${refusalUnlessAdmin.message}`)
    : new Refusal('not_permitted', detail, { kind: 'admin_only' });
}
