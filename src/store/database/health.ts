/**
 * Checks that the database can be read and written. A recent successful write proves that writes
 * work. If there is none, a trial write is made, since a load balancer sends no writes to a server
 * that it considers unhealthy.
 */
import { randomInt } from 'node:crypto';
import { Refusal } from '../../errors/refusal';
import { type Connection, failAsUnavailable, type Transaction } from './connection';
import { singleWrite, type WriteQueue } from './write-queue';

const ANSWER_WITHIN_MS = 2000;
/** For this long, a successful write is proof enough that writes work. */
export const SUCCESS_TRUSTED_MS = 5000;
export const MIN_TRIAL_INTERVAL_MS = 1000;

function writesFailing(cause: unknown): Refusal {
  const detail =
    'The database can be read but not written: it may be full, read-only or locked. The log has the cause.';
  return Object.assign(new Refusal('unavailable', detail, { kind: 'writes_failing' }), { cause });
}

/**
 * Adds a game with one event and deletes it in the same transaction, so nobody ever sees it. That
 * needs the same locks, rights and disk space as a real write. A smaller write could still succeed
 * on a disk that is too full for a move.
 */
async function trialWrite(tx: Transaction): Promise<number> {
  // Real keys are positive. A random one keeps two servers' trials from waiting for each other.
  const key = -randomInt(1, 2 ** 31);
  const id = `trial ${key}`;
  await tx.$executeRaw`INSERT INTO "Game"
    ("key", "id", "format", "settings", "createdAt", "version", "standing", "listed", "rules", "opening", "status")
    VALUES (${key}, ${id}, 0, '', 0, 0, '', false, '', '', '')`;
  await tx.$executeRaw`INSERT INTO "Event" ("gameKey", "version", "format", "type", "seat")
    VALUES (${key}, 0, 0, '', 0)`;
  return tx.$executeRaw`DELETE FROM "Game" WHERE "key" = ${key}`;
}

export class Health {
  private trial: Promise<unknown> | null = null;
  private nextTrialAt = 0;

  constructor(
    private readonly connection: Connection,
    private readonly queue: WriteQueue,
  ) {}

  async check(): Promise<void> {
    const noAnswer = new Error(`the database did not answer within ${ANSWER_WITHIN_MS} ms`);
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<never>((_, reject) => {
      timer = setTimeout(reject, ANSWER_WITHIN_MS, noAnswer);
    });
    try {
      const read = this.connection.reader.game.findFirst({ select: { key: true } });
      await Promise.race([read, deadline]).catch(failAsUnavailable);
      if (this.hasWrittenRecently()) return;
      // The queue records how the trial ends, like any other write.
      await Promise.race([this.tryWriting(), deadline]).catch(() => {});
      if (!this.hasWrittenRecently()) throw writesFailing(this.queue.lastWrite?.error ?? noAnswer);
    } finally {
      clearTimeout(timer);
    }
  }

  private hasWrittenRecently(): boolean {
    const last = this.queue.lastWrite;
    return last?.succeeded === true && performance.now() - last.at < SUCCESS_TRUSTED_MS;
  }

  /** Gives the trial in progress, or null if it is too soon for another. */
  private tryWriting(): Promise<unknown> | null {
    if (!this.trial && performance.now() >= this.nextTrialAt) {
      this.nextTrialAt = performance.now() + MIN_TRIAL_INTERVAL_MS;
      this.trial = this.queue.submit(singleWrite(trialWrite)).finally(() => (this.trial = null));
    }
    return this.trial;
  }
}
