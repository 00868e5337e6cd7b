/** The way to a game's state: one change at a time for each game, told to others once durable. */
import { LRUCache } from 'lru-cache';
import { type Game, versionOf } from '../game/game';
import { isRefusal, Refusal } from '../game/refusal';
import type { NewGame } from '../store/rows';
import type { Addition, Store, StoredGame } from '../store/store';
import { MAX_QUEUED_WRITES, tooManyWrites } from '../store/write-queue';
import { dueAt } from './due';
import { KeyedQueue } from './keyed-queue';
import { isGameId } from './secrets';
import type { Time } from './time';
import { Watchers } from './watchers';

/** About 50 MB: an event with its move and its share of the cached response takes 350 bytes. */
const CACHED_EVENTS = 150_000;
const GAME_OVERHEAD_IN_EVENTS = 10;

/** Decides what to add to a game: null for nothing, or it throws a refusal. It may run again. */
export type Plan = (stored: StoredGame) => Omit<Addition, 'dueAt'> | null;

export const gameNotFound = (): Refusal =>
  new Refusal('game_not_found', 'There is no game with this id. POST /games creates one.');

/** `isOwnWrite` is false for a state that was only read from the database. */
export type Observer = (id: string, game: Game | null, isOwnWrite: boolean) => void;

const RETRY_MS = 1000;

export class Ledger {
  readonly watchers = new Watchers();
  private readonly queue = new KeyedQueue();
  private readonly cache = new LRUCache<string, StoredGame>({
    maxSize: CACHED_EVENTS,
    sizeCalculation: ({ game }) => GAME_OVERHEAD_IN_EVENTS + versionOf(game),
  });
  private changing = 0;

  /** `observer` follows every game that this process loads, changes or deletes. */
  constructor(
    private readonly store: Store,
    private readonly time: Time,
    private readonly observer: Observer,
  ) {}

  async read(id: string): Promise<StoredGame> {
    const cached = this.cache.get(id);
    if (cached && (!this.store.isShared || (await this.isCurrent(cached)))) return cached;
    return this.queue.run(id, () => this.latest(id));
  }

  /** False if its fingerprint is taken. */
  async add(fresh: Omit<NewGame, 'dueAt'>): Promise<boolean> {
    const stored = await this.store.insert({ ...fresh, dueAt: dueAt(fresh.game) });
    if (stored && !this.cache.has(stored.game.id)) this.remember(stored, true);
    return stored !== null;
  }

  /** Changes that wait their turn for one game have not reached the store's queue, so count here. */
  async change(id: string, plan: Plan): Promise<{ game: Game; isChanged: boolean }> {
    if (this.changing >= MAX_QUEUED_WRITES) throw tooManyWrites();
    this.changing++;
    try {
      return await this.queue.run(id, () => this.apply(id, plan));
    } finally {
      this.changing--;
    }
  }

  remove(id: string): Promise<void> {
    return this.queue.run(id, async () => {
      const wasThere = isGameId(id) && (await this.store.remove(id).catch(this.doubt(id)));
      this.forget(id);
      if (!wasThere) throw gameNotFound();
    });
  }

  /** Brings a game's watchers up to date with the database, trying until it answers. */
  catchUp(id: string): void {
    if (!this.watchers.has(id)) return;
    this.queue
      .run(id, () => this.latest(id))
      .catch((error: unknown) => {
        if (isRefusal(error, 'unavailable')) this.time.after(RETRY_MS, () => this.catchUp(id));
      });
  }

  /** The game may also change, or be deleted, while the database's answer is on its way. */
  private async isCurrent(cached: StoredGame): Promise<boolean> {
    const { game } = cached;
    const version = await this.store.versionOf(game.id);
    return version === versionOf(game) && this.cache.peek(game.id) === cached;
  }

  private async apply(id: string, plan: Plan): Promise<{ game: Game; isChanged: boolean }> {
    for (;;) {
      const { before, addition } = await this.propose(id, plan);
      if (!addition) return { game: before.game, isChanged: false };
      const after = await this.store.append(before, { ...addition, dueAt }).catch(this.doubt(id));
      if (after) return { game: this.remember(after, true).game, isChanged: true };
      this.cache.delete(id);
    }
  }

  /** The cache may be behind. An append finds that out by itself; any other answer needs a check first. */
  private async propose(
    id: string,
    plan: Plan,
  ): Promise<{ before: StoredGame; addition: ReturnType<Plan> }> {
    const cached = this.cache.get(id);
    try {
      const addition = cached && plan(cached);
      if (addition) return { before: cached, addition };
    } catch (error) {
      if (!this.store.isShared) throw error;
    }
    const before = await this.latest(id);
    return { before, addition: plan(before) };
  }

  private async latest(id: string): Promise<StoredGame> {
    const cached = this.cache.get(id);
    if (cached && !this.store.isShared) return cached;
    const loaded = isGameId(id) ? await this.store.load(id, cached) : null;
    if (loaded) return loaded === cached ? cached : this.remember(loaded, false);
    this.forget(id);
    throw gameNotFound();
  }

  /** A failed write may have been committed all the same: only the database knows. */
  private doubt(id: string): (error: unknown) => never {
    return (error) => {
      this.cache.delete(id);
      this.catchUp(id);
      throw error;
    };
  }

  private remember(stored: StoredGame, isOwnWrite: boolean): StoredGame {
    const { game } = stored;
    this.cache.set(game.id, stored);
    this.observer(game.id, game, isOwnWrite);
    this.watchers.tell(game.id, game);
    return stored;
  }

  private forget(id: string): void {
    this.cache.delete(id);
    this.observer(id, null, false);
    this.watchers.tell(id, null);
  }
}
