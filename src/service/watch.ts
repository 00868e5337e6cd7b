/** Reading games, and waiting for them to change. */

import { type Game, hasHuman, versionOf } from '../game/game';
import type { ListQuery, Page } from '../store/listing';
import type { Store } from '../store/store';
import { computerDue } from './due';
import type { Flags } from './flags';
import { gameNotFound, type Ledger } from './ledger';
import type { Time } from './time';
import type { Watcher } from './watchers';

export const LONGEST_WAIT_MS = 30_000;

export class Watch {
  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly flags: Flags,
    private readonly time: Time,
  ) {}

  async game(id: string): Promise<Game> {
    return this.flags.settle((await this.ledger.read(id)).game);
  }

  list(query: ListQuery): Promise<Page> {
    return this.store.list(query);
  }

  /** Calls `watcher` with the game as it is, and after each change until `signal` aborts. */
  async follow(id: string, signal: AbortSignal, watcher: Watcher): Promise<void> {
    let seen = -1;
    const tellIfNew: Watcher = (game) => {
      if (game && versionOf(game) <= seen) return;
      seen = game ? versionOf(game) : Infinity;
      watcher(game);
    };
    // Listening before reading leaves no gap between the two.
    const cancel = this.ledger.watchers.add(id, tellIfNew);
    try {
      tellIfNew(await this.game(id));
    } catch (error) {
      cancel();
      throw error;
    }
    if (signal.aborted) cancel();
    else signal.addEventListener('abort', cancel, { once: true });
  }

  /** The game once a person is to act in it. Between two computers there is nothing to wait for. */
  async afterComputer(game: Game, signal: () => AbortSignal): Promise<Game> {
    if (!computerDue(game) || !hasHuman(game)) return game;
    // The request has succeeded, whatever becomes of the wait.
    return this.until(game.id, (latest) => !computerDue(latest), signal()).catch(() => game);
  }

  /** The game once `holds`; or as it is after the longest wait, or when `signal` aborts. */
  async until(id: string, holds: (game: Game) => boolean, signal: AbortSignal): Promise<Game> {
    const done = new AbortController();
    const finish = (): void => done.abort();
    const finished = new Promise((resolve) => done.signal.addEventListener('abort', resolve));
    const cancelTimer = this.time.after(LONGEST_WAIT_MS, finish);
    if (signal.aborted) finish();
    signal.addEventListener('abort', finish, { once: true });
    let latest = null as Game | null;
    try {
      await this.follow(id, done.signal, (game) => {
        latest = game;
        if (!game || holds(game)) finish();
      });
      await finished;
    } finally {
      cancelTimer();
    }
    if (!latest) throw gameNotFound();
    return latest;
  }
}
