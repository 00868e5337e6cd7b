/** The only way to a game's state. It caches games, orders each game's changes, and publishes them once durable. */
import { LRUCache } from 'lru-cache';
import { isRefusal, Refusal } from '../../errors/refusal';
import type { GameEvent } from '../../game/events';
import { evolve } from '../../game/evolve';
import { accountsOf, type Game, versionOf } from '../../game/game';
import { accountTopic, gameTopic, type Topic } from '../../store/database/topics';
import { MAX_QUEUED_WRITES, tooManyWrites } from '../../store/database/write-queue';
import {
  accountTopicsOf,
  type EventSecrets,
  type GameChanges,
  type StoredGame,
  topicsOf,
} from '../../store/games/game-store';
import { type NewGame, withoutSecrets } from '../../store/games/rows';
import type { Store } from '../../store/store';
import { nextWakeup } from '../jobs/next-wakeup';
import { KeyedQueue } from '../keyed-queue';
import { isGameId } from '../secrets';
import type { Listener, Subscriptions } from '../subscriptions';
import type { Cancel, Time } from '../time';

/**
 * The cache holds about 50 MB, since an event takes 350 bytes with its move and its share of the
 * cached response.
 */
const CACHED_EVENTS = 150_000;
const GAME_OVERHEAD_IN_EVENTS = 10;
const RELOAD_RETRY_MS = 1000;

export const gameNotFound = (): Refusal =>
  new Refusal('game_not_found', 'There is no game with this id. POST /games creates one.');

/** For the `catch` of a read whose game may have been deleted since its id was found. */
export function nullIfDeleted(error: unknown): null {
  if (isRefusal(error, 'game_not_found')) return null;
  throw error;
}

/**
 * Is called for every game that this process loads, changes or deletes. `isOwnWrite` is false for a
 * load.
 */
type Observer = (id: string, game: Game | null, isOwnWrite: boolean) => void;

export class Ledger {
  private readonly queue = new KeyedQueue();
  private readonly cache = new LRUCache<string, StoredGame>({
    maxSize: CACHED_EVENTS,
    sizeCalculation: ({ game }) => GAME_OVERHEAD_IN_EVENTS + versionOf(game),
  });
  private waitingChanges = 0;

  constructor(
    private readonly store: Store,
    private readonly subscriptions: Subscriptions,
    private readonly time: Time,
    private readonly observer: Observer,
  ) {}

  /** The game as it is stored. A cached one is given without waiting for the game's pending changes. */
  async read(id: string): Promise<StoredGame> {
    const cached = this.cache.get(id);
    if (cached && (!this.store.isShared || (await this.isUpToDate(cached)))) return cached;
    return this.queue.run(id, () => this.current(id));
  }

  /** Those of the games that still exist. */
  async readAll(ids: readonly (string | null)[]): Promise<Game[]> {
    const reads = ids.flatMap((id) => (id === null ? [] : this.read(id).catch(nullIfDeleted)));
    return (await Promise.all(reads)).flatMap((stored) => stored?.game ?? []);
  }

  /** Stores a new game. Gives false if a game with the same fingerprint exists. */
  async add(fresh: Omit<NewGame, 'dueAt'>): Promise<boolean> {
    const stored = await this.store.games
      .insert({ ...fresh, dueAt: nextWakeup(fresh.game) })
      .catch((error: unknown) =>
        this.evictAfterFailedWrite(fresh.game.id, error, accountTopicsOf(fresh.game)),
      );
    if (stored) this.rememberNew(stored);
    return stored !== null;
  }

  /**
   * For a transaction that makes and deletes games along with rows of its own. `commit` gives the new
   * games, or null if it wrote nothing, in which case this gives false.
   */
  async changeTogether(
    { added = [], removed = [] }: { added?: readonly Game[]; removed?: readonly Game[] },
    commit: (changes: GameChanges) => Promise<StoredGame[] | null>,
  ): Promise<boolean> {
    const changes = { added: added.map((game) => withoutSecrets(game, nextWakeup(game))), removed };
    // Each waits its turn, so that a load which began before the commit cannot cache the game again.
    const afterPendingLoads = (drop: (id: string) => void): Promise<unknown> =>
      Promise.all(removed.map(({ id }) => this.queue.run(id, () => Promise.resolve(drop(id)))));
    const stored = await commit(changes).catch(async (error: unknown) => {
      await afterPendingLoads((id) => this.cache.delete(id));
      for (const topic of topicsOf(changes)) this.subscriptions.reload(topic);
      throw error;
    });
    if (!stored) return false;
    for (const game of stored) this.rememberNew(game);
    await afterPendingLoads((id) => this.forget(id));
    for (const topic of removed.flatMap(accountTopicsOf)) this.subscriptions.reload(topic);
    return true;
  }

  /** Runs `change` once, when this process has finished the game's earlier changes. It may call `current` and `append`. */
  async inOrder<T>(id: string, change: () => Promise<T>): Promise<T> {
    // Changes that wait here have not reached the store's write queue, so its limit does not count
    // them.
    if (this.waitingChanges >= MAX_QUEUED_WRITES) throw tooManyWrites();
    this.waitingChanges++;
    try {
      return await this.queue.run(id, change);
    } finally {
      this.waitingChanges--;
    }
  }

  /**
   * The game as it is stored. Call it inside `inOrder`, so that no other change in this process can
   * overlap it.
   */
  async current(id: string): Promise<StoredGame> {
    const cached = this.cache.get(id);
    if (cached && (!this.store.isShared || (await this.isUpToDate(cached)))) return cached;
    const loaded = isGameId(id) ? await this.store.games.load(id, cached) : null;
    if (loaded) return this.remember(loaded, false);
    this.forget(id);
    throw gameNotFound();
  }

  /** Commits an event, and then caches and publishes the game. Null if another process changed the game first. */
  async append(before: StoredGame, event: GameEvent, secrets?: EventSecrets): Promise<Game | null> {
    const game = evolve(before.game, event);
    const after = await this.store.games
      .append(before, game, nextWakeup(game), secrets)
      .catch((error: unknown) => this.evictAfterFailedWrite(game.id, error, accountTopicsOf(game)));
    if (after) return this.remember(after, true).game;
    this.cache.delete(game.id);
    return null;
  }

  remove(id: string): Promise<void> {
    return this.queue.run(id, async () => {
      const changedTopics =
        isGameId(id) &&
        (await this.store.games
          .remove(id)
          .catch((error: unknown) => this.evictAfterFailedWrite(id, error)));
      this.forget(id);
      if (!changedTopics) throw gameNotFound();
      for (const topic of changedTopics) this.subscriptions.reload(topic);
    });
  }

  subscribe(id: string, listener: Listener<'game'>): Cancel {
    return this.subscriptions.subscribe(gameTopic(id), listener, () => this.reload(id));
  }

  /**
   * Loads a game, which publishes it if it has changed. While the database is unavailable, this is
   * retried for as long as the game has subscribers.
   */
  private reload(id: string): void {
    this.queue
      .run(id, () => this.current(id))
      .catch((error: unknown) => {
        if (isRefusal(error, 'unavailable'))
          this.time.after(RELOAD_RETRY_MS, () => this.subscriptions.reload(gameTopic(id)));
      });
  }

  /**
   * Compares a cached game with the database. The cache is checked again afterwards, since the game
   * may change or be deleted during the query.
   */
  private async isUpToDate(cached: StoredGame): Promise<boolean> {
    const { game } = cached;
    const version = await this.store.games.versionOf(game.id);
    return version === versionOf(game) && this.cache.peek(game.id) === cached;
  }

  /** A failed write may have been committed all the same: only the database knows. */
  private evictAfterFailedWrite(id: string, error: unknown, topics: readonly Topic[] = []): never {
    this.cache.delete(id);
    for (const topic of [gameTopic(id), ...topics]) this.subscriptions.reload(topic);
    throw error;
  }

  private remember(stored: StoredGame, isOwnWrite: boolean): StoredGame {
    const { game } = stored;
    this.cache.set(game.id, stored);
    this.observer(game.id, game, isOwnWrite);
    this.subscriptions.publish(gameTopic(game.id), game);
    // A load is no news to an account: anyone may open one of its old games.
    if (isOwnWrite) this.tellAccounts(game);
    return stored;
  }

  /** A reader may have loaded the game since its commit, and that state may be newer than this one. */
  private rememberNew(stored: StoredGame): void {
    if (this.cache.has(stored.game.id)) this.tellAccounts(stored.game);
    else this.remember(stored, true);
  }

  private tellAccounts(game: Game): void {
    for (const username of accountsOf(game))
      this.subscriptions.publish(accountTopic(username), { id: game.id, game });
  }

  private forget(id: string): void {
    this.cache.delete(id);
    this.observer(id, null, false);
    this.subscriptions.publish(gameTopic(id), null);
  }
}
