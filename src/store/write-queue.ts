/** Group commit: the writes that arrive during one turn of the event loop share a transaction. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { GameEvent } from '../game/events';
import { overloaded, type Refusal, stopping } from '../game/refusal';
import { type Connection, type Transaction, unavailable } from './connection';
import { type Facets, makeEventRow, type NewGameRow, type Progress, type Receipt } from './rows';
import { makeStatements, type Statements } from './statements';

export const MAX_QUEUED_WRITES = 10_000;
const MAX_BATCH_ROWS = 1000;
const ATTEMPTS = 3;
const TRANSACTION_LIMITS = { maxWait: 10_000, timeout: 30_000 };

interface Insert {
  readonly kind: 'insert';
  readonly row: NewGameRow;
  readonly events: readonly GameEvent[];
}

interface Append {
  readonly kind: 'append';
  readonly id: string;
  readonly key: number;
  readonly event: GameEvent;
  readonly receipt: Receipt | null;
  readonly progress: Progress;
  readonly facets: Facets | null;
}

interface Other {
  readonly kind: 'other';
  /** The game, if other servers must hear of this. */
  readonly id?: string;
  /** Gives the number of rows changed. */
  readonly run: (tx: Transaction) => Promise<number>;
}

type Write = Insert | Append | Other;

interface Waiting {
  readonly write: Write;
  readonly resolve: (outcome: number | null) => void;
  readonly reject: (error: Refusal) => void;
}

interface LastWrite {
  readonly succeeded: boolean;
  /** By `performance.now()`. */
  readonly at: number;
  readonly error?: unknown;
}

export const tooManyWrites = (): Refusal => overloaded('writes are waiting', MAX_QUEUED_WRITES);

export class WriteQueue {
  /** How the latest transaction ended, of those that failed or changed a row. */
  lastWrite: LastWrite | null = null;
  private readonly waiting: Waiting[] = [];
  private readonly statements: Statements;
  private flushing: Promise<void> | null = null;
  private isClosed = false;

  constructor(private readonly connection: Connection) {
    this.statements = makeStatements(connection.dialect);
  }

  /** Once durable, gives the game's key (or what `run` gave); null if another write won the race. */
  submit(write: Write): Promise<number | null> {
    if (this.isClosed) return Promise.reject(stopping());
    if (this.waiting.length >= MAX_QUEUED_WRITES) return Promise.reject(tooManyWrites());
    this.flushing ??= this.flush();
    return new Promise((resolve, reject) => this.waiting.push({ write, resolve, reject }));
  }

  get length(): number {
    return this.waiting.length;
  }

  /** A later write would reconnect, to a SQLite file that may belong to the next server by then. */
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
        if ([...outcomes.values()].some((outcome) => outcome > 0))
          this.lastWrite = { succeeded: true, at: performance.now() };
        for (const { write, resolve } of batch) resolve(outcomes.get(write) ?? null);
      } catch (error) {
        this.lastWrite = { succeeded: false, at: performance.now(), error };
        // Should this fail too, the next batch fails and tries it again.
        await this.connection.recover().catch(() => {});
        for (const { reject } of batch) reject(unavailable(error));
      }
    } while (this.waiting.length > 0);
    this.flushing = null;
  }

  /** One write's clash with another server must not fail the rest of its batch. */
  private async transact(writes: readonly Write[]): Promise<Map<Write, number>> {
    const { connection } = this;
    for (let attempt = 1; ; attempt++) {
      try {
        return await connection.writer.$transaction(
          (tx) => this.commit(tx, writes),
          TRANSACTION_LIMITS,
        );
      } catch (error) {
        if (attempt === ATTEMPTS || !connection.isClash(error)) throw error;
      }
    }
  }

  /** A batch ends before a game's second append, which must see the outcome of the first. */
  private takeBatch(): Waiting[] {
    const keys = new Set<number>();
    let rows = 0;
    let count = 0;
    for (const { write } of this.waiting) {
      if (rows >= MAX_BATCH_ROWS || (write.kind === 'append' && keys.has(write.key))) break;
      if (write.kind === 'append') keys.add(write.key);
      rows += write.kind === 'insert' ? 1 + write.events.length : 1;
      count++;
    }
    return this.waiting.splice(0, count);
  }

  /** No error is caught in here: after a full disk, the next statement would commit alone. */
  private async commit(tx: Transaction, writes: readonly Write[]): Promise<Map<Write, number>> {
    const { advanceGames, insertGames, updateFacets, insertEvents } = this.statements;
    const outcomes = new Map<Write, number>();

    const appends = writes.filter((write) => write.kind === 'append').sort((a, b) => a.key - b.key);
    const advanced = await advanceGames(
      tx,
      appends.map(({ key, progress }) => ({ key, ...progress })),
    );
    const advancedKeys = new Set(advanced.map(({ key }) => Number(key)));
    const winners = appends.filter(({ key }) => advancedKeys.has(key));
    for (const winner of winners) outcomes.set(winner, winner.key);
    await updateFacets(
      tx,
      winners.flatMap(({ key, facets }) => (facets ? { key, ...facets } : [])),
    );
    const eventRows = winners.map(({ key, event, receipt }) => makeEventRow(key, event, receipt));

    const inserts = writes.filter((write) => write.kind === 'insert');
    const inserted = await insertGames(
      tx,
      inserts.map(({ row }) => row),
    );
    const keyById = new Map(inserted.map(({ id, key }) => [id, Number(key)]));
    for (const insert of inserts) {
      const key = keyById.get(insert.row.id);
      if (key === undefined) continue;
      outcomes.set(insert, key);
      for (const event of insert.events) eventRows.push(makeEventRow(key, event, null));
    }
    await insertEvents(tx, eventRows);

    for (const write of writes) {
      if (write.kind === 'other') outcomes.set(write, await write.run(tx));
    }
    await this.connection.notices?.send(
      tx,
      [...outcomes.keys()].flatMap((write) => (write.kind !== 'insert' && write.id) || []),
    );
    return outcomes;
  }
}
