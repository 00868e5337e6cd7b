import type { Logger } from 'pino';
import type { Time } from './time';

const QUIET_MS = 60_000;

/**
 * Logs failures that repeat. One fault, such as a full disk, fails many games and requests again and
 * again, so each message is logged at most once a minute, with the number of repeats left out.
 */
export class ThrottledLog {
  private readonly byMessage = new Map<string, { loggedAt: number; repeats: number }>();

  constructor(
    private readonly log: Logger,
    private readonly time: Time,
  ) {}

  warn(details: object, message: string, level: 'warn' | 'error' = 'warn'): void {
    const now = this.time.now();
    const last = this.byMessage.get(message);
    if (last && Math.abs(now - last.loggedAt) < QUIET_MS) {
      last.repeats++;
      return;
    }
    this.byMessage.set(message, { loggedAt: now, repeats: 0 });
    this.log[level]({ ...details, repeats: last?.repeats }, message);
  }
}
