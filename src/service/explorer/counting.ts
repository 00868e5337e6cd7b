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
  quiet: { games: 32, visits: 600 },
  busy: { games: 20, visits: 230 },
};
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
    const { store } = this;
    if (store.submittedWrites > this.writesSeen) this.busyUntil = performance.now() + BUSY_FOR_MS;
    this.writesSeen = store.submittedWrites;
    const isBusy = performance.now() < this.busyUntil;
    if (this.isImportRunning) {
      await sleep(IMPORT_PACE.ms);
    } else {
      if (!(await this.countSome(isBusy ? STEP_SIZES.busy : STEP_SIZES.quiet))) return false;
      if (isBusy) await this.makeWayForMoves();
    }
    await this.lookForImport();
    return true;
  }

  /** It asks the outbox, which also shows an import that runs in another process. */
  private async lookForImport(): Promise<void> {
    const at = performance.now();
    if (!this.isImportRunning && at - this.outboxSeen.at < IMPORT_PACE.ms) return;
    const newestKey = await this.store.outbox.newestKey();
    this.isImportRunning = newestKey - this.outboxSeen.newestKey >= IMPORT_PACE.items;
    this.outboxSeen = { newestKey, at };
  }

  /** Gives whether there is more to do at once. */
  private async countSome(size: StepSize): Promise<boolean> {
    const batch =
      this.batch ??
      (await this.store.explorer.nextBatch((gameKey, err) =>
        this.log.warn({ err, gameKey }, 'left a damaged game out of the explorer', 'error'),
      ));
    if (!batch) return false;
    // A batch whose step fails is not kept.
    this.batch = null;
    const isDone = await batch.step(size);
    if (!isDone) this.batch = batch;
    // This step's own transaction is no sign of other work.
    this.writesSeen++;
    return !isDone || batch.isFull;
  }

  /** A move then waits for a step or for the copying of the pages that it changed, never both. */
  private async makeWayForMoves(): Promise<void> {
    await sleep(REST_WHILE_BUSY_MS);
    await this.store.checkpoint();
  }
}
