/** Counts finished games for the explorer, in the time that other work leaves. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Batch, StepSize } from '../../store/explorer/batch';
import type { Store } from '../../store/store';
import { Chore } from '../jobs/chore';
import type { ThrottledLog } from '../throttled-log';
import type { Time } from '../time';

/** Games wait for this sweep or for the next query, so that ending one costs no second commit. */
export const EXPLORER_SWEEP_MS = 1250;

/** A live move may wait behind a whole step, so steps are small while anything else writes. */
const STEP_SIZES: Record<'quiet' | 'busy', StepSize> = {
  quiet: { gamesRead: 32, gamesWritten: 128, visitsWritten: 600 },
  busy: { gamesRead: 20, gamesWritten: 50, visitsWritten: 250 },
};
/** Games that ended during a batch this long have waited enough, and do not wait for the sweep too. */
const LONG_BATCH_MS = 250;
const BUSY_FOR_MS = 1000;
const REST_WHILE_BUSY_MS = 1;

/** Hardly anything but an import adds this many items to the outbox in this time. Someone waits for it, so counting pauses. */
const IMPORT_PACE = { items: 16, ms: 250 };

/** Each query finds out how many games wait, up to this many. A larger number is remembered for a while. */
export const EXACT_PENDING = 1000;
export const PENDING_CACHE_MS = 2000;

export class Counting {
  readonly chore: Chore;
  private batch: Batch | null = null;
  private batchStartedAt = 0;
  private busyUntil = 0;
  /** The store's count of writes, as the previous step left it. */
  private writesSeen = 0;
  private outboxSeen = { newestKey: 0, at: 0 };
  private isImportRunning = false;
  private backlog = { games: 0, until: 0 };

  constructor(
    private readonly store: Store,
    private readonly time: Time,
    private readonly log: ThrottledLog,
  ) {
    const what = 'count games for the explorer';
    this.chore = new Chore(what, EXPLORER_SWEEP_MS, () => this.step(), time, log);
  }

  /** How many finished games wait to be counted. If there are any, counting starts now. */
  async pending(): Promise<number> {
    const { outbox } = this.store;
    const games = await outbox.count('explore_game', EXACT_PENDING);
    if (games > 0) void this.chore.run();
    if (games < EXACT_PENDING) return games;
    if (this.time.now() >= this.backlog.until) {
      this.backlog.until = this.time.now() + PENDING_CACHE_MS;
      this.backlog.games = await outbox.count('explore_game');
    }
    return Math.max(games, this.backlog.games);
  }

  /** It paces itself by the real clock, because it is real time that it shares with requests. */
  private async step(): Promise<boolean> {
    if (this.isImportRunning) await sleep(IMPORT_PACE.ms);
    else if (!(await this.countSome())) return false;
    await this.lookForImport();
    return true;
  }

  /** Gives whether there is more to do at once. */
  private async countSome(): Promise<boolean> {
    this.batch ??= await this.startBatch();
    const { batch } = this;
    if (!batch) return false;
    const isBusy = this.isBusy();
    const outcome = await batch.step(isBusy ? STEP_SIZES.busy : STEP_SIZES.quiet);
    // This step's own transaction is no sign of other work.
    if (outcome === 'written' || outcome === 'done') this.writesSeen++;
    if (outcome === 'written' && isBusy) await this.makeWayForMoves();
    if (outcome === 'written' || outcome === 'read') return true;
    this.batch = null;
    const wasLong = performance.now() - this.batchStartedAt > LONG_BATCH_MS;
    return outcome === 'overtaken' || batch.isFull || wasLong;
  }

  private async startBatch(): Promise<Batch | null> {
    this.batchStartedAt = performance.now();
    const batch = await this.store.explorer.nextBatch((gameKey, err) =>
      this.log.warn({ err, gameKey }, 'left a damaged game out of the explorer', 'error'),
    );
    if (batch) this.outboxSeen = await this.lookAtOutbox();
    return batch;
  }

  private isBusy(): boolean {
    const { submittedWrites } = this.store;
    if (submittedWrites > this.writesSeen) this.busyUntil = performance.now() + BUSY_FOR_MS;
    this.writesSeen = submittedWrites;
    return performance.now() < this.busyUntil;
  }

  /** It asks the outbox, which also shows an import that runs in another process. */
  private async lookForImport(): Promise<void> {
    const before = this.outboxSeen;
    if (!this.isImportRunning && performance.now() - before.at < IMPORT_PACE.ms) return;
    this.outboxSeen = await this.lookAtOutbox();
    this.isImportRunning = this.outboxSeen.newestKey - before.newestKey >= IMPORT_PACE.items;
  }

  private async lookAtOutbox(): Promise<{ newestKey: number; at: number }> {
    return { newestKey: await this.store.outbox.newestKey(), at: performance.now() };
  }

  /** A move then waits for a step or for the copying of the pages that it changed, never both. */
  private async makeWayForMoves(): Promise<void> {
    await sleep(REST_WHILE_BUSY_MS);
    await this.store.checkpoint();
  }
}
