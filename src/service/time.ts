export type Cancel = () => void;

/** The time of games and waits, so that tests can move it by hand. Searches run in real time. */
export interface Time {
  now(): number;
  /** The earliest time at which a request that is being read now may have come in. */
  arrival(): number;
  after(delayMs: number, run: () => void): Cancel;
}

/** What `work` gives, or null once `limitMs` has passed or `signal` has aborted. The work goes on. */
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

const PULSE_MS = 50;
const LONGEST_BACKLOG_MS = 1000;
/** The event loop reads its sockets between any two pulses. */
const PULSES_TO_READ = 2;

interface Stall {
  readonly from: number;
  /** The stall is excused until both this time and this pulse have come. */
  readonly untilTime: number;
  readonly untilPulse: number;
}

/**
 * The wall clock. While the event loop is stalled, requests wait unread in the kernel. A regular pulse
 * notices the stall, and whatever is read while the backlog drains is dated to the stall's start.
 * A later stall does not prolong an earlier one's excuse, or a busy server would accept late moves.
 */
export class SystemTime implements Time {
  private lastSeen = Date.now();
  private pulses = 0;
  /** Oldest first. */
  private stalls: readonly Stall[] = [];

  constructor() {
    setInterval(() => {
      this.noteStalls();
      this.pulses++;
    }, PULSE_MS).unref();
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

  /** Adds the stall that has just ended, if any, and drops those that are no longer excused. Gives the time. */
  private noteStalls(): number {
    const now = Date.now();
    const gap = now - this.lastSeen;
    if (gap > 2 * PULSE_MS) {
      const untilTime = now + Math.min(gap, LONGEST_BACKLOG_MS);
      const stall = { from: this.lastSeen, untilTime, untilPulse: this.pulses + PULSES_TO_READ };
      this.stalls = [...this.stalls, stall];
    }
    if (this.stalls.length > 0)
      this.stalls = this.stalls.filter(
        (stall) => now < stall.untilTime || this.pulses < stall.untilPulse,
      );
    this.lastSeen = now;
    return now;
  }
}
