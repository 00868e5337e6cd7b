import { isRefusal, stopping } from '../../errors/refusal';
import type { Cancel, Time } from '../time';
import type { ThrottledLog } from '../throttled-log';

const FIRST_RETRY_MS = 500;
export const LONGEST_RETRY_MS = 8000;

/**
 * Retries the server's own writes, such as a timeout or the computer's move, until they succeed.
 * All failed writes share one pause, and each pause is twice as long as the one before.
 */
export class WriteRetries {
  private pauseMs = FIRST_RETRY_MS;
  private pause: { readonly ended: Promise<void>; readonly end: Cancel } | null = null;
  private isStopped = false;

  constructor(
    private readonly time: Time,
    private readonly log: ThrottledLog,
  ) {}

  /** `what` completes "could not ..." in the log. Errors other than an unavailable database pass through. */
  async untilWritten<T>(what: string, write: () => Promise<T>): Promise<T> {
    for (let isRetry = false; !this.isStopped; isRetry = true) {
      try {
        const outcome = await write();
        if (isRetry) this.pauseMs = FIRST_RETRY_MS;
        return outcome;
      } catch (err) {
        if (!isRefusal(err, 'unavailable') || this.isStopped) throw err;
        this.log.warn({ err }, `could not ${what}; trying again`);
        await this.nextTry();
      }
    }
    throw stopping();
  }

  stop(): void {
    this.isStopped = true;
    this.pause?.end();
  }

  private nextTry(): Promise<void> {
    if (this.pause) return this.pause.ended;
    let end: Cancel = () => {};
    const ended = new Promise<void>((resolve) => {
      const cancelTimer = this.time.after(this.pauseMs, () => end());
      end = () => {
        cancelTimer();
        this.pause = null;
        resolve();
      };
    });
    this.pause = { ended, end };
    this.pauseMs = Math.min(2 * this.pauseMs, LONGEST_RETRY_MS);
    return ended;
  }
}
