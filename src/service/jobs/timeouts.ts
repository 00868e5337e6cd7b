import { timeoutOf } from '../../game/decide';
import { type Game, isOverdue, nextDeadline } from '../../game/game';
import { isRefusal } from '../../errors/refusal';
import type { Ledger } from '../games/ledger';
import { maskGameId } from '../secrets';
import { SWEEP_HORIZON_MS } from './sweeper';
import { type Cancel, type Time, within } from '../time';
import type { ThrottledLog } from '../throttled-log';
import type { WriteRetries } from './write-retries';

const RECHECK_MS = 10;
/** How long a read waits for a timeout to be written. */
export const READ_WAIT_MS = 750;
/** A move that reached another server in time has this long to be committed. */
export const SHARED_GRACE_MS = 500;

/** Records timeouts and expiries. A timer is set only for a deadline that is near. The sweeper finds the others when they come near. */
export class Timeouts {
  private readonly timers = new Map<string, Cancel>();
  /** The games whose deadline has passed, until their timeout is written. */
  private readonly overdue = new Set<string>();
  /**
   * The timeouts that are being written, by game. Reads share one write, so that they do not pile
   * up while the database is slow.
   */
  private readonly writes = new Map<string, Promise<Game>>();
  private readonly graceMs: number;
  private isStopped = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly time: Time,
    private readonly retries: WriteRetries,
    private readonly log: ThrottledLog,
    isShared: boolean,
  ) {
    this.graceMs = isShared ? SHARED_GRACE_MS : 0;
  }

  /**
   * Ends the game if its deadline has passed, and gives it. If the timeout cannot be written soon,
   * the game is given unchanged.
   */
  endIfOverdue(game: Game): Game | Promise<Game> {
    if (nextDeadline(game) === null) return game;
    const now = this.time.arrival() - this.graceMs;
    if (!isOverdue(game, now)) return game;
    return within(this.time, READ_WAIT_MS, this.record(game.id, now)).then(
      (ended) => ended ?? game,
      (error: unknown) => {
        if (isRefusal(error, 'unavailable')) return game;
        throw error;
      },
    );
  }

  /** Replaces the game's timer. `game` is null once it is deleted. */
  setTimer(id: string, game: Game | null): void {
    this.timers.get(id)?.();
    this.timers.delete(id);
    const deadline = game && nextDeadline(game);
    if (deadline !== null && !this.isStopped && deadline - this.time.now() <= SWEEP_HORIZON_MS) {
      this.timers.set(
        id,
        this.time.after(deadline + this.graceMs - this.time.now(), () =>
          this.onDeadline(id, deadline),
        ),
      );
    }
  }

  stop(): void {
    this.isStopped = true;
    for (const cancel of this.timers.values()) cancel();
  }

  private onDeadline(id: string, deadline: number): void {
    const now = this.time.arrival() - this.graceMs;
    if (now < deadline) {
      // A move that came in time may still be waiting to be read.
      this.timers.set(
        id,
        this.time.after(RECHECK_MS, () => this.onDeadline(id, deadline)),
      );
      return;
    }
    this.timers.delete(id);
    if (this.overdue.has(id)) return;
    this.overdue.add(id);
    void this.retries
      .untilWritten('record a timeout', () => this.record(id, this.time.arrival() - this.graceMs))
      .catch((err: unknown) => {
        if (!this.isStopped && !isRefusal(err, 'game_not_found'))
          this.log.warn({ err, game: maskGameId(id) }, 'could not record a timeout');
      })
      .finally(() => this.overdue.delete(id));
  }

  private record(id: string, now: number): Promise<Game> {
    const write =
      this.writes.get(id) ??
      recordTimeout(this.ledger, id, now).finally(() => this.writes.delete(id));
    this.writes.set(id, write);
    return write;
  }
}

/** Ends the game if its deadline had passed by `now`. It waits behind the moves that came before. */
function recordTimeout(ledger: Ledger, id: string, now: number): Promise<Game> {
  return ledger.inOrder(id, async () => {
    for (;;) {
      const stored = await ledger.current(id);
      const timeout = timeoutOf(stored.game, now);
      const game = timeout ? await ledger.append(stored, timeout) : stored.game;
      if (game) return game;
    }
  });
}
