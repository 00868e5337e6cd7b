import type { Game } from '../../game/game';
import type { Store } from '../../store/store';
import { type Ledger, nullIfDeleted } from '../games/ledger';
import type { ThrottledLog } from '../throttled-log';
import type { Time } from '../time';
import type { ComputerTurns } from './computer-turns';
import { computerToAct, nextWakeup } from './next-wakeup';
import { Sweeper } from './sweeper';
import type { Timeouts } from './timeouts';

/** The work that games need without any request: timeouts and the computer's turns. */
export class Jobs {
  private readonly sweeper: Sweeper;

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly timeouts: Timeouts,
    private readonly computers: ComputerTurns,
    private readonly time: Time,
    log: ThrottledLog,
  ) {
    this.sweeper = new Sweeper(store, time, log, (id) => this.resume(id));
  }

  start(): void {
    this.sweeper.start();
  }

  /** Unfinished work is not lost: the sweeper of the next server to run finds it. */
  stop(): Promise<void> {
    this.timeouts.stop();
    this.computers.stop();
    return this.sweeper.stop();
  }

  /**
   * Starts or cancels a game's timer and search to match its latest state. `game` is null once it
   * is deleted.
   */
  update(id: string, game: Game | null, isOwnWrite: boolean): void {
    this.timeouts.setTimer(id, game);
    this.computers.cancelIfOutdated(id, game);
    // Of several servers, the one that stored the last event searches for the computer's reply.
    if (game && (isOwnWrite || !this.store.isShared)) this.computers.startIfDue(game);
  }

  /**
   * Takes up a game that the sweeper found. If the computer's turn is overdue, the server that had
   * it is taken to have died, and this one takes over.
   */
  private async resume(id: string): Promise<void> {
    const stored = await this.ledger.read(id).catch(nullIfDeleted);
    if (!stored) return;
    const { game } = stored;
    const now = this.time.now();
    const isAbandoned =
      this.store.isShared &&
      computerToAct(game) &&
      !this.computers.isThinking(id) &&
      now >= (nextWakeup(game) ?? Infinity);
    this.update(id, game, false);
    if (isAbandoned && (await this.store.wakeups.lease(stored, now, nextWakeup(game, now))))
      this.computers.startIfDue(game);
  }
}
