/** The way to a game's state: one change at a time for each game, told to others once durable. */
import { LRUCache } from 'lru-cache';
import { type Game, versionOf } from '../game/game';
import { Refusal } from '../game/refusal';
import type { NewGame } from '../store/rows';
import type { Addition, Store, StoredGame } from '../store/store';
import { dueAt } from './due';
import { KeyedQueue } from './keyed-queue';
import { isGameId } from './secrets';
import { Watchers } from './watchers';

/** About 50 MB: an event with its move and its share of the cached response takes 350 bytes. */
const CACHED_EVENTS = 150_000;
const GAME_OVERHEAD_IN_EVENTS = 10;

/** Decides what to add to a game: null for nothing, or it throws a refusal. It may run again. */
export type Plan = (stored: StoredGame) => Omit<Addition, 'dueAt'> | null;

export const gameNotFound = (): Refusal =>
  new Refusal('game_not_found', 'There is no game with this id. POST /games creates one.');

export class Ledger {
  readonly watchers = new Watchers();
  private readonly observers: ((id: string, game: Game | null) => void)[] = [];
  private readonly queue = new KeyedQueue();
  private readonly cache = new LRUCache<string, StoredGame>({
    maxSize: CACHED_EVENTS,
    sizeCalculation: ({ game }) => GAME_OVERHEAD_IN_EVENTS + versionOf(game),
  });

  constructor(private readonly store: Store) {}

  /** Follows every game that this process loads, changes or deletes. */
  observe(observer: (id: string, game: Game | null) => void): void {
    this.observers.push(observer);
  }

  async read(id: string): Promise<StoredGame> {
    return this.cache.get(id) ?? this.queue.run(id, () => this.current(id));
  }

  /** False if its fingerprint is taken. */
  async add(fresh: Omit<NewGame, 'dueAt'>): Promise<boolean> {
    const stored = await this.store.insert({ ...fresh, dueAt: dueAt(fresh.game) });
    if (stored && !this.cache.has(stored.game.id)) this.remember(stored);
    return stored !== null;
  }

  change(id: string, plan: Plan): Promise<{ game: Game; isChanged: boolean }> {
    return this.queue.run(id, async () => {
      for (;;) {
        const before = await this.current(id);
        const addition = plan(before);
        if (!addition) return { game: before.game, isChanged: false };
        const after = await this.store.append(before, { ...addition, dueAt }).catch(this.doubt(id));
        if (after) return { game: this.remember(after).game, isChanged: true };
        this.cache.delete(id);
      }
    });
  }

  remove(id: string): Promise<void> {
    return this.queue.run(id, async () => {
      const wasThere = isGameId(id) && (await this.store.remove(id).catch(this.doubt(id)));
      this.forget(id);
      if (!wasThere) throw gameNotFound();
    });
  }

  private async current(id: string): Promise<StoredGame> {
    const cached = this.cache.get(id);
    if (cached) return cached;
    const loaded = isGameId(id) ? await this.store.load(id) : null;
    if (loaded) return this.remember(loaded);
    this.forget(id);
    throw gameNotFound();
  }

  /** A failed write may have been committed all the same: only the database knows. */
  private doubt(id: string): (error: unknown) => never {
    return (error) => {
      this.cache.delete(id);
      if (this.watchers.has(id)) this.read(id).catch(() => {});
      throw error;
    };
  }

  private remember(stored: StoredGame): StoredGame {
    this.cache.set(stored.game.id, stored);
    this.announce(stored.game.id, stored.game);
    return stored;
  }

  private forget(id: string): void {
    this.cache.delete(id);
    this.announce(id, null);
  }

  private announce(id: string, game: Game | null): void {
    for (const observer of this.observers) observer(id, game);
    this.watchers.tell(id, game);
  }
}
