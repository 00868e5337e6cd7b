import type { ThrottledLog } from '../throttled-log';
import type { Cancel, Time } from '../time';

const LONGEST_PAUSE_MS = 60_000;

/** Work that runs at start, at intervals and on request, one run at a time. After each failure the pause doubles. */
export class Chore {
  private pauseMs: number;
  private cancelTimer: Cancel | null = null;
  private lastRun: Promise<unknown> = Promise.resolve();
  private nextRun: Promise<void> | null = null;
  private isStopped = false;

  constructor(
    /** It completes "could not ..." in the log. */
    private readonly what: string,
    private readonly intervalMs: number,
    /** It gives true to be called again at once. */
    private readonly step: () => Promise<boolean | void>,
    private readonly time: Time,
    private readonly log: ThrottledLog,
  ) {
    this.pauseMs = intervalMs;
  }

  /** Settles when a run that began after this call has ended. A failure is logged, not thrown. */
  run(): Promise<void> {
    if (!this.nextRun) this.lastRun = this.nextRun = this.lastRun.then(() => this.runOnce());
    return this.nextRun;
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    this.cancelTimer?.();
    await this.lastRun;
  }

  private async runOnce(): Promise<void> {
    this.nextRun = null;
    this.cancelTimer?.();
    try {
      while (!this.isStopped && (await this.step()));
      this.pauseMs = this.intervalMs;
    } catch (err) {
      this.log.warn({ err }, `could not ${this.what}`);
      this.pauseMs = Math.min(2 * this.pauseMs, LONGEST_PAUSE_MS);
    }
    if (!this.isStopped) this.cancelTimer = this.time.after(this.pauseMs, () => void this.run());
  }
}
