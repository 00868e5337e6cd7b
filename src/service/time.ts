export type Cancel = () => void;

/** The time of games and waits, so that tests can move it by hand. Searches run in real time. */
export interface Time {
  now(): number;
  /** The earliest time at which a request that is being read now may have come in. */
  arrival(): number;
  after(delayMs: number, run: () => void): Cancel;
}

const PULSE_MS = 50;
const LONGEST_BACKLOG_MS = 1000;
const LONGEST_EXCUSE_MS = 30_000;

/**
 * The wall clock. While the event loop is stalled, requests wait unread in the kernel; a pulse
 * notices the stall, and whatever is read while the backlog drains is dated to its start.
 */
export class SystemTime implements Time {
  private lastPulse = Date.now();
  private stall = { from: 0, excusedUntil: 0 };

  constructor() {
    setInterval(() => this.beat(), PULSE_MS).unref();
  }

  now(): number {
    return Date.now();
  }

  arrival(): number {
    const now = this.beat();
    return now < this.stall.excusedUntil ? Math.min(this.stall.from, now) : now;
  }

  after(delayMs: number, run: () => void): Cancel {
    const timer = setTimeout(run, Math.max(0, delayMs));
    return () => clearTimeout(timer);
  }

  private beat(): number {
    const now = Date.now();
    const gap = now - this.lastPulse;
    if (gap > 2 * PULSE_MS) {
      const { from, excusedUntil } = this.stall;
      const goesOn = this.lastPulse < excusedUntil && now - from < LONGEST_EXCUSE_MS;
      this.stall = {
        from: goesOn ? from : this.lastPulse,
        excusedUntil: Math.max(excusedUntil, now + Math.min(gap, LONGEST_BACKLOG_MS)),
      };
    }
    this.lastPulse = now;
    return now;
  }
}
