export type Cancel = () => void;

/**
 * The source of time for game clocks and waits, which tests replace to control it. Searches always
 * use real time.
 */
export interface Time {
  now(): number;
  /** The earliest time at which a request that is being read now may have come in. */
  arrival(): number;
  after(delayMs: number, run: () => void): Cancel;
}

/**
 * Gives the result of `work`, or null once `limitMs` has passed or `signal` has aborted. The work
 * is not cancelled.
 */
export function within<T>(
  time: Time,
  limitMs: number,
  work: Promise<T>,
  signal?: AbortSignal,
): Promise<T | null> {
  let cancel: Cancel = () => {};
  const limit = new Promise<null>((resolve) => {
    cancel = time.after(signal?.aborted ? 0 : limitMs, () => resolve(null));
    signal?.addEventListener('abort', () => resolve(null));
  });
  return Promise.race([work, limit]).finally(cancel);
}

const TICK_MS = 50;
const LONGEST_BACKLOG_MS = 1000;
/**
 * The event loop reads its sockets between any two ticks, so after two ticks the waiting requests
 * have been read.
 */
const TICKS_TO_READ = 2;

interface Stall {
  readonly from: number;
  /** Requests are dated to `from` until both this time and this tick have been reached. */
  readonly untilTime: number;
  readonly untilTick: number;
}

/**
 * The wall clock. While the event loop is stalled, requests wait unread in the kernel, and players
 * should not lose that time. A regular tick notices a stall, and the requests that are read just
 * after it are dated to its start. Each stall has this effect for a limited time, which later
 * stalls do not extend: otherwise a busy server would accept late moves.
 */
export class SystemTime implements Time {
  private lastSeen = Date.now();
  private ticks = 0;
  /** Oldest first. */
  private stalls: readonly Stall[] = [];

  constructor() {
    setInterval(() => {
      this.noteStalls();
      this.ticks++;
    }, TICK_MS).unref();
  }

  now(): number {
    return Date.now();
  }

  arrival(): number {
    const now = this.noteStalls();
    return Math.min(this.stalls.at(0)?.from ?? now, now);
  }

  after(delayMs: number, run: () => void): Cancel {
    const timer = setTimeout(run, Math.max(0, delayMs));
    return () => clearTimeout(timer);
  }

  /**
   * Records the stall that has just ended, if any, and drops those whose effect is over. Gives the
   * current time.
   */
  private noteStalls(): number {
    const now = Date.now();
    const gap = now - this.lastSeen;
    if (gap > 2 * TICK_MS) {
      const untilTime = now + Math.min(gap, LONGEST_BACKLOG_MS);
      const stall = { from: this.lastSeen, untilTime, untilTick: this.ticks + TICKS_TO_READ };
      this.stalls = [...this.stalls, stall];
    }
    if (this.stalls.length > 0)
      this.stalls = this.stalls.filter(
        (stall) => now < stall.untilTime || this.ticks < stall.untilTick,
      );
    this.lastSeen = now;
    return now;
  }
}
