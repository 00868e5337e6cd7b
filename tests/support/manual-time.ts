import { eventually } from './eventually';

export const START = Date.parse('2026-01-01T12:00:00.000Z');

export const iso = (epochMs) => new Date(epochMs).toISOString();

/** A `Time` that stands still until a test moves it. */
export class ManualTime {
  private readonly timers = new Set<{ delayMs: number; dueAt: number; run: () => void }>();

  constructor(private current = START) {}

  now() {
    return this.current;
  }

  arrival() {
    return this.current;
  }

  after(delayMs, run) {
    const timer = { delayMs, dueAt: this.current + delayMs, run };
    this.timers.add(timer);
    if (delayMs <= 0) setImmediate(() => this.ring(timer));
    return () => void this.timers.delete(timer);
  }

  /** One jump: each timer that it passes rings once, at the new time. */
  advance(ms) {
    this.current += ms;
    const due = [...this.timers].filter(({ dueAt }) => dueAt <= this.current);
    for (const timer of due.sort((a, b) => a.dueAt - b.dueAt)) this.ring(timer);
  }

  /** The delays with which the pending timers were set. */
  delays() {
    return [...this.timers].map(({ delayMs }) => delayMs);
  }

  /** Waits until exactly `count` timers of this delay are pending, as when a long poll has begun. */
  untilTimers(delayMs, count = 1) {
    return eventually(() =>
      expect(this.delays().filter((delay) => delay === delayMs)).toHaveLength(count),
    );
  }

  private ring(timer) {
    if (this.timers.delete(timer)) timer.run();
  }
}
