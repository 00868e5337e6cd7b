import { Refusal } from '../../errors/refusal';
import type { Prisma, PrismaClient } from '../generated/sqlite/client';
import type { Topic } from './topics';

export type Transaction = Prisma.TransactionClient;

/** Rows by the first two columns of their primary key, both integers: one value, and then any of several. */
export interface KeyList {
  readonly table: string;
  readonly first: readonly [column: string, value: number];
  readonly second: readonly [column: string, values: readonly number[]];
}

/** The few pieces of SQL in which SQLite and PostgreSQL differ. */
export interface Dialect {
  /** A table with one `value` for each item of the JSON array in the only parameter. */
  readonly jsonRows: string;
  /** Wraps a query that gives games' keys, so that all writers lock the games in one order and none deadlock. */
  readonly lockInKeyOrder: (query: string) => string;
  /** Follows a column, to test that it is one of a subquery's few values in a way that uses the column's index. */
  readonly isOneOf: (query: string) => string;
  /** The function that gives where a text contains another, from 1, or else 0. */
  readonly indexOf: string;
  /** A condition for these rows that costs the same however many others share the key's first column. */
  readonly hasKeys: (keys: KeyList) => string;
  /** Ends a SELECT whose rows no other server may change until the transaction ends. */
  readonly lockRows: string;
  /** A statement that waits for the named lock and holds it until the transaction ends. Null where one writes at a time anyway. */
  readonly takeLock: ((name: string) => string) | null;
  /** Moves a column's counter past rows that were inserted with their own numbers. Null where that happens by itself. */
  readonly resetCounter: ((table: string, column: string) => string) | null;
}

export interface NoticeListener {
  changed(topic: Topic): void;
  lost(error: unknown): void;
  /**
   * The connection for notices is open. Any that were sent while it was closed have been missed.
   */
  resumed(): void;
}

export interface Notices {
  send(tx: Transaction, topics: readonly Topic[]): Promise<void>;
  listen(listener: NoticeListener): void;
}

/** An open, migrated database. */
export interface Connection {
  readonly reader: PrismaClient;
  /**
   * Only the write queue may use this. A write made outside the queue could be rolled back after it
   * was acknowledged.
   */
  readonly writer: PrismaClient;
  readonly dialect: Dialect;
  /** Tells other servers of changes. It is null on SQLite, where there are no other servers. */
  readonly notices: Notices | null;
  /** Whether a transaction was rolled back only because it conflicted with another server's. */
  isConflict(error: unknown): boolean;
  /** Copies the write-ahead log into the database. It is null on PostgreSQL, which does that in a process of its own. */
  readonly checkpoint: (() => Promise<unknown>) | null;
  /** Makes the writer usable again after a transaction has failed. */
  recover(): Promise<void>;
  close(): Promise<void>;
}

/** A database that is only read, as the source of a copy. */
export interface Source extends Pick<Connection, 'reader' | 'close'> {
  /** The tables that it has. A database of an earlier release lacks the later ones. */
  readonly tables: readonly string[];
}

export function unavailable(cause: unknown): Refusal {
  const detail =
    'The database is not available. Try again shortly; an Idempotency-Key makes that safe.';
  return Object.assign(new Refusal('unavailable', detail, { kind: 'database' }), { cause });
}

export function failAsUnavailable(cause: unknown): never {
  throw unavailable(cause);
}
