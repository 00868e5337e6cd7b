/** Group commit: the writes that arrive during one turn of the event loop share a transaction. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { overloaded, type Refusal, stopping } from '../../errors/refusal';
import { type Connection, failAsUnavailable, type Transaction, unavailable } from './connection';
import type { Topic } from './topics';

export const MAX_QUEUED_WRITES = 10_000;
const MAX_BATCH_ROWS = 1000;
const ATTEMPTS = 3;
const TRANSACTION_LIMITS = { maxWait: 10_000, timeout: 30_000 };

/**
 * Writes all the items of one kind in a batch. For each it gives a number, such as a new key or a
 * count of rows, which is 0 if nothing changed. It must not catch a statement's error: a full disk
 * rolls the transaction back, and the next statement would then commit alone.
 */
export type BatchWriter<Item> = (tx: Transaction, items: readonly Item[]) => Promise<number[]>;

export interface Write<Item = unknown> {
  readonly writer: BatchWriter<Item>;
  readonly item: Item;
  /** About how many rows it writes, if more than one. */
  readonly rows?: number;
  /** What it changes. Other servers are told, and a second write of the topic waits for the next batch. */
  readonly topic?: Topic;
  /** Further topics that other servers are told of. */
  readonly notifies?: readonly Topic[];
  /** Whether it gets a transaction of its own. */
  readonly isAlone?: boolean;
}

/** A write that shares no statement with others. `run` gives the number of rows that it changed. */
export const singleWrite = (
  run: (tx: Transaction) => Promise<number>,
  topic?: Topic,
): Write<null> => ({
  writer: async (tx) => [await run(tx)],
  item: null,
  topic,
});

interface Waiting {
  readonly write: Write;
  readonly resolve: (outcome: number) => void;
  readonly reject: (error: Refusal) => void;
}

interface LastWrite {
  readonly succeeded: boolean;
  /** When it ended, as `performance.now()` gives it. */
  readonly at: number;
  readonly error?: unknown;
}

export const tooManyWrites = (): Refusal => overloaded('writes are waiting', MAX_QUEUED_WRITES);

export class WriteQueue {
  /** How the latest transaction ended, of those that failed or changed a row. */
  lastWrite: LastWrite | null = null;
  /** How many writes it has taken. Background work watches this, to keep out of their way. */
  submitted = 0;
  private readonly waiting: Waiting[] = [];
  private flushing: Promise<void> | null = null;
  private isClosed = false;

  constructor(private readonly connection: Connection) {}

  /** Queues a write. Once it is committed, gives the number that its `BatchWriter` gave for it. */
  submit<Item>(write: Write<Item>): Promise<number> {
    if (this.isClosed) return Promise.reject(stopping());
    if (this.waiting.length >= MAX_QUEUED_WRITES) return Promise.reject(tooManyWrites());
    this.submitted++;
    this.flushing ??= this.flush();
    return new Promise((resolve, reject) =>
      this.waiting.push({ write: write as Write, resolve, reject }),
    );
  }

  /**
   * Runs `work` in a transaction of its own, so that its failure fails nobody's move. It waits its
   * turn in the queue and holds the queue up, so it should do nothing slow. It gives null if it
   * changed nothing, and may be run again after a conflict with another server.
   */
  async transaction<T>(
    work: (tx: Transaction) => Promise<T | null>,
    notifies?: readonly Topic[],
  ): Promise<T | null> {
    let outcome = null as T | null;
    const write = singleWrite(async (tx) => Number((outcome = await work(tx)) !== null));
    await this.submit({ ...write, notifies, isAlone: true });
    return outcome;
  }

  /**
   * Copies SQLite's write-ahead log into the database, unless writes are waiting. Otherwise the commit
   * that fills the log does so, and every request waits while a thousand pages are written.
   */
  async checkpoint(): Promise<void> {
    if (this.flushing || this.isClosed) return;
    await this.connection.checkpoint?.().catch(failAsUnavailable);
  }

  get length(): number {
    return this.waiting.length;
  }

  /** Takes no more writes. A later one would reconnect, to a SQLite file that may belong to the next server by then. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.flushing;
  }

  private async flush(): Promise<void> {
    do {
      // A microtask would run before the other ready requests are read, and make batches of one.
      await nextTurn();
      const batch = this.takeBatch();
      try {
        const outcomes = await this.transact(batch.map(({ write }) => write));
        // A transaction that changes nothing commits even on a full disk, so it proves nothing.
        if (outcomes.size > 0) this.lastWrite = { succeeded: true, at: performance.now() };
        for (const { write, resolve } of batch) resolve(outcomes.get(write) ?? 0);
      } catch (error) {
        this.lastWrite = { succeeded: false, at: performance.now(), error };
        // Should this fail too, the next batch fails and tries it again.
        await this.connection.recover().catch(() => {});
        for (const { reject } of batch) reject(unavailable(error));
      }
    } while (this.waiting.length > 0);
    this.flushing = null;
  }

  /**
   * The whole batch is tried again after a conflict with another server, so that one write's
   * conflict does not fail the others.
   */
  private async transact(writes: readonly Write[]): Promise<Map<Write, number>> {
    const { connection } = this;
    for (let attempt = 1; ; attempt++) {
      try {
        return await connection.writer.$transaction(
          (tx) => this.commit(tx, writes),
          TRANSACTION_LIMITS,
        );
      } catch (error) {
        if (attempt === ATTEMPTS || !connection.isConflict(error)) throw error;
      }
    }
  }

  private takeBatch(): Waiting[] {
    if (this.waiting[0].write.isAlone) return this.waiting.splice(0, 1);
    const topics = new Set<Topic>();
    let rows = 0;
    let count = 0;
    for (const { write } of this.waiting) {
      if (rows >= MAX_BATCH_ROWS || write.isAlone) break;
      if (write.topic && topics.has(write.topic)) break;
      if (write.topic) topics.add(write.topic);
      rows += write.rows ?? 1;
      count++;
    }
    return this.waiting.splice(0, count);
  }

  /** Gives the outcomes of the writes that changed something. */
  private async commit(tx: Transaction, writes: readonly Write[]): Promise<Map<Write, number>> {
    const outcomes = new Map<Write, number>();
    for (const writer of new Set(writes.map((write) => write.writer))) {
      const group = writes.filter((write) => write.writer === writer);
      const numbers = await writer(
        tx,
        group.map(({ item }) => item),
      );
      for (const [index, write] of group.entries())
        if (numbers[index] > 0) outcomes.set(write, numbers[index]);
    }
    await this.connection.notices?.send(
      tx,
      [...outcomes.keys()].flatMap(({ topic, notifies = [] }) => notifies.concat(topic ?? [])),
    );
    return outcomes;
  }
}
