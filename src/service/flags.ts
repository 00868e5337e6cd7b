import { deadlineOf } from '../game/clock';
import { decide, fallenFlag } from '../game/decide';
import type { Game } from '../game/game';
import { isRefusal, orThrow } from '../game/refusal';
import type { Ledger } from './ledger';
import { maskGameId } from './secrets';
import { SWEEP_HORIZON_MS } from './sweeper';
import { type Cancel, type Time, within } from './time';
import type { Warnings } from './warnings';
import type { WriteRetries } from './write-retries';

const RECHECK_MS = 10;
/** How long a read waits for a timeout to be written. */
export const READ_PATIENCE_MS = 750;
/** A move that reached another server in time has this long to be committed. */
export const SHARED_GRACE_MS = 500;

/** Records timeouts. Only near deadlines get a timer; the sweeper brings the others in time. */
export class Flags {
  private readonly timers = new Map<string, Cancel>();
  /** The games whose timer has rung, until their timeout is written. */
  private readonly overdue = new Set<string>();
  /** The writes in progress, by game. Readers share one, so that they do not pile up behind a sick database. */
  private readonly writes = new Map<string, Promise<Game>>();
  private readonly graceMs: number;
  private isStopped = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly time: Time,
    private readonly retries: WriteRetries,
    private readonly warnings: Warnings,
    isShared: boolean,
  ) {
    this.graceMs = isShared ? SHARED_GRACE_MS : 0;
  }

  /** The game, ended first if its flag has fallen. While that cannot be written, the game as it is stored. */
  settle(game: Game): Game | Promise<Game> {
    const now = game.clock && this.time.arrival() - this.graceMs;
    if (now === null || !fallenFlag(game, now)) return game;
    return within(this.time, READ_PATIENCE_MS, this.record(game.id, now)).then(
      (ended) => ended ?? game,
      (error: unknown) => {
        if (isRefusal(error, 'unavailable')) return game;
        throw error;
      },
    );
  }

  attend(id: string, game: Game | null): void {
    this.timers.get(id)?.();
    this.timers.delete(id);
    const deadline = game && deadlineOf(game.clock);
    if (deadline !== null && !this.isStopped && deadline - this.time.now() <= SWEEP_HORIZON_MS) {
      this.timers.set(
        id,
        this.time.after(deadline + this.graceMs - this.time.now(), () => this.ring(id, deadline)),
      );
    }
  }

  stop(): void {
    this.isStopped = true;
    for (const cancel of this.timers.values()) cancel();
  }

  private ring(id: string, deadline: number): void {
    const now = this.time.arrival() - this.graceMs;
    if (now < deadline) {
      // A move that came in time may still be waiting to be read.
      this.timers.set(
        id,
        this.time.after(RECHECK_MS, () => this.ring(id, deadline)),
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
          this.warnings.warn({ err, game: maskGameId(id) }, 'could not record a timeout');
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

/** Ends the game if its flag had fallen by `now`. It queues behind the moves that came before. */
export async function recordTimeout(ledger: Ledger, id: string, now: number): Promise<Game> {
  const { game } = await ledger.change(id, ({ game }) => {
    const flag = fallenFlag(game, now);
    return (
      flag && {
        event: orThrow(decide(game, { type: 'timeout', player: flag.seat }, now)),
        receipt: null,
      }
    );
  });
  return game;
}
