import type { Logger } from 'pino';
import { deadlineOf } from '../game/clock';
import { decide, fallenFlag } from '../game/decide';
import type { Game } from '../game/game';
import { orThrow } from '../game/refusal';
import type { Ledger } from './ledger';
import { maskGameId } from './secrets';
import { SWEEP_HORIZON_MS } from './sweeper';
import type { Cancel, Time } from './time';

const RECHECK_MS = 10;
/** A move that reached another server in time has this long to be committed. */
export const SHARED_GRACE_MS = 500;

/** Records timeouts. Only near deadlines get a timer; the sweeper brings the others in time. */
export class Flags {
  private readonly timers = new Map<string, Cancel>();
  private readonly graceMs: number;
  private isStopped = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly time: Time,
    private readonly log: Logger,
    isShared: boolean,
  ) {
    this.graceMs = isShared ? SHARED_GRACE_MS : 0;
  }

  /** The game, ended first if its flag has fallen. */
  settle(game: Game): Game | Promise<Game> {
    const now = game.clock && this.time.arrival() - this.graceMs;
    return now !== null && fallenFlag(game, now) ? recordTimeout(this.ledger, game.id, now) : game;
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
    recordTimeout(this.ledger, id, now).catch((err: unknown) =>
      this.log.warn({ err, game: maskGameId(id) }, 'could not record a timeout'),
    );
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
