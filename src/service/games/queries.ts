/** Reading games, and waiting for them to change. */

import { type Game, hasHuman, versionOf } from '../../game/game';
import type { ListQuery, Page } from '../../store/games/listing';
import type { Store } from '../../store/store';
import type { Accounts } from '../accounts/accounts';
import { follow } from '../follow';
import { computerToAct } from '../jobs/next-wakeup';
import type { Timeouts } from '../jobs/timeouts';
import { gameNotFound, type Ledger } from './ledger';
import type { Time } from '../time';
import type { Listener } from '../subscriptions';

export const LONGEST_WAIT_MS = 30_000;

export interface GameFilters extends Omit<ListQuery, 'limit'> {
  /** A username in any letter case. */
  readonly account?: string;
}

export class GameQueries {
  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly accounts: Accounts,
    private readonly timeouts: Timeouts,
    private readonly time: Time,
  ) {}

  async game(id: string): Promise<Game> {
    return this.timeouts.endIfOverdue((await this.ledger.read(id)).game);
  }

  async list({ account, ...query }: GameFilters & { limit: number }): Promise<Page> {
    if (account === undefined) return this.store.games.list(query);
    const found = await this.accounts.find(account);
    if (!found) return { games: [], nextCursor: null };
    return this.store.games.list({
      ...query,
      accounts: [...(query.accounts ?? []), found.username],
    });
  }

  /** Calls `listener` with the game as it is, and after each change until `signal` aborts. */
  follow(id: string, signal: AbortSignal, listener: Listener<'game'>): Promise<void> {
    return follow<Game>(
      {
        read: () => this.game(id),
        subscribe: (tell) => this.ledger.subscribe(id, tell),
        versionOf,
      },
      signal,
      listener,
    );
  }

  /**
   * Waits until the computer has replied, and gives the game. A game between two computers is given
   * at once.
   */
  async afterComputer(game: Game, signal: () => AbortSignal): Promise<Game> {
    if (!computerToAct(game) || !hasHuman(game)) return game;
    // The caller's change is already stored, so a failure of the wait must not fail the request.
    return this.until(game.id, (latest) => !computerToAct(latest), signal()).catch(() => game);
  }

  /** Waits until `isReady` is true of the game, the longest wait is over or `signal` aborts, and gives the game as it then is. */
  async until(id: string, isReady: (game: Game) => boolean, signal: AbortSignal): Promise<Game> {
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
        if (!game || isReady(game)) finish();
      });
      await finished;
    } finally {
      cancelTimer();
    }
    if (!latest) throw gameNotFound();
    return latest;
  }
}
