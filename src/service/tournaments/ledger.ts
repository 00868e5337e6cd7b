/**
 * The only way to a tournament's state. It orders each tournament's changes, and publishes them once
 * durable. The cache only saves reading: every read first checks the stored version.
 */
import { LRUCache } from 'lru-cache';
import { FailedPrecondition, isRefusal, Refusal } from '../../errors/refusal';
import type { Game } from '../../game/game';
import { tournamentTopic } from '../../store/database/topics';
import type { Store } from '../../store/store';
import type { Tournament } from '../../tournament/tournament';
import type { Ledger } from '../games/ledger';
import type { Bearer } from '../games/seat-auth';
import { KeyedQueue } from '../keyed-queue';
import { isGameId } from '../secrets';
import type { Listener, Subscriptions } from '../subscriptions';
import type { Cancel, Time } from '../time';
import { checkArbiter } from './roles';

/** There is room for the largest tournament, which is a double round robin of 500. */
const CACHED_CELLS = 600_000;
const TOURNAMENT_OVERHEAD_IN_CELLS = 20;
const RELOAD_RETRY_MS = 1000;

/** The size of its cross table, which is about what a tournament costs to keep and to send. */
export const cellsOf = ({ entrants, rounds }: Tournament): number =>
  entrants.length * (1 + rounds.length);

const tournamentNotFound = (): Refusal =>
  new Refusal(
    'tournament_not_found',
    'There is no tournament with this id. POST /tournaments creates one.',
  );

export function nullIfTournamentDeleted(error: unknown): null {
  if (isRefusal(error, 'tournament_not_found')) return null;
  throw error;
}

export interface Target {
  readonly id: string;
  /** The versions that the caller accepts. */
  readonly ifMatch?: readonly number[];
}

export interface ChangeRequest extends Target {
  readonly bearer: Bearer;
}

/** A tournament's next state, with the games that are made or deleted in the same transaction. */
export interface Change {
  readonly tournament: Tournament;
  readonly added?: readonly Game[];
  readonly removed?: readonly Game[];
}

export class TournamentLedger {
  private readonly changes = new KeyedQueue();
  /** Loads have a queue of their own, since a move needs one, and a change can wait for that move. */
  private readonly loads = new KeyedQueue();
  private readonly cache = new LRUCache<string, Tournament>({
    maxSize: CACHED_CELLS,
    sizeCalculation: (tournament) => TOURNAMENT_OVERHEAD_IN_CELLS + cellsOf(tournament),
  });

  constructor(
    private readonly store: Store,
    private readonly games: Ledger,
    private readonly subscriptions: Subscriptions,
    private readonly time: Time,
  ) {}

  async read(id: string): Promise<Tournament> {
    const cached = this.cache.get(id);
    if (cached && (await this.store.tournaments.isUpToDate(cached))) return cached;
    const loaded = isGameId(id) && (await this.loads.run(id, () => this.load(id)));
    if (!loaded) throw tournamentNotFound();
    return loaded;
  }

  /** A tournament's arbiter never changes, so this is checked before a change waits for its turn. */
  async readAsArbiter({ id, bearer }: ChangeRequest): Promise<Tournament> {
    const tournament = await this.read(id);
    checkArbiter(tournament, bearer);
    return tournament;
  }

  /**
   * Commits what `decide` makes of the tournament, unless that is the same object. If another server
   * changes the tournament first, `decide` is called again.
   */
  change(
    target: Target,
    decide: (tournament: Tournament) => Change | Promise<Change>,
  ): Promise<Tournament> {
    return this.untilSettled(target, async (before) => {
      const change = await decide(before);
      if (change.tournament === before) return before;
      const after = { ...change.tournament, version: before.version + 1 };
      const isSaved = await this.games.changeTogether(change, (games) =>
        this.store.tournaments.save(before, after, games),
      );
      if (!isSaved) return null;
      this.remember(after.id, after);
      return after;
    });
  }

  /** `check` throws if the tournament must stay. */
  async remove(target: Target, check: (tournament: Tournament) => Promise<void>): Promise<void> {
    await this.untilSettled(target, async (tournament) => {
      await check(tournament);
      return (await this.store.tournaments.remove(tournament)) || null;
    });
    this.remember(target.id, null);
  }

  subscribe(id: string, listener: Listener<'tournament'>): Cancel {
    return this.subscriptions.subscribe(tournamentTopic(id), listener, () => this.reload(id));
  }

  /** Runs `attempt` on the latest state, in turn with the tournament's other changes, until it does not give null. */
  private untilSettled<T>(
    { id, ifMatch }: Target,
    attempt: (tournament: Tournament) => Promise<T | null>,
  ): Promise<T> {
    return this.changes.run(id, async () => {
      for (;;) {
        const tournament = await this.read(id);
        checkIfMatch(tournament, ifMatch);
        const outcome = await attempt(tournament).catch((error: unknown) => {
          // A failed write may have been committed all the same: only the database knows.
          if (isRefusal(error, 'unavailable')) this.subscriptions.reload(tournamentTopic(id));
          throw error;
        });
        if (outcome !== null) return outcome;
      }
    });
  }

  private async load(id: string): Promise<Tournament | null> {
    const loaded = await this.store.tournaments.load(id, this.cache.get(id));
    this.remember(id, loaded);
    return loaded;
  }

  /** While the database is unavailable, this is retried for as long as the tournament has subscribers. */
  private reload(id: string): void {
    this.loads
      .run(id, () => this.load(id))
      .catch(() =>
        this.time.after(RELOAD_RETRY_MS, () => this.subscriptions.reload(tournamentTopic(id))),
      );
  }

  private remember(id: string, tournament: Tournament | null): void {
    this.cache.set(id, tournament ?? undefined);
    this.subscriptions.publish(tournamentTopic(id), tournament);
  }
}

function checkIfMatch({ version }: Tournament, ifMatch: Target['ifMatch']): void {
  if (ifMatch?.includes(version) ?? true) return;
  const detail = `The tournament is at version ${version}, not the one expected. Read it again.`;
  throw new FailedPrecondition('version_conflict', detail, { version });
}
