/**
 * Prisma's SQLite adapter, changed to wait for another process's lock without blocking. The driver
 * is synchronous, so its own wait would stall every request. It is told not to wait at all, and a
 * statement that finds the database locked is tried again from a timer.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { SYNC_EVERY_COMMIT } from './durability';

type Adapter = Awaited<ReturnType<PrismaBetterSqlite3['connect']>>;

const LOCK_WAIT_MS = 5000;
/** Short, because a busy process leaves the lock free only for moments between its commits. */
const RETRY_MS = 1;

function isLocked(error: unknown): boolean {
  const { cause } = error as { cause?: { originalCode?: string } };
  return cause?.originalCode?.startsWith('SQLITE_BUSY') ?? false;
}

async function retryWhileLocked<Result>(attempt: () => Promise<Result>): Promise<Result> {
  const giveUpAt = performance.now() + LOCK_WAIT_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isLocked(error)) throw error;
    }
    if (performance.now() >= giveUpAt)
      throw new Error(`another process has kept the database locked for ${LOCK_WAIT_MS} ms`);
    await sleep(RETRY_MS);
  }
}

export class ReadingAdapter extends PrismaBetterSqlite3 {
  constructor(file: string) {
    super({ url: file, fileMustExist: true, timeout: 0, readonly: true });
  }

  override async connect(): Promise<Adapter> {
    const adapter = await super.connect();
    const queryRaw = adapter.queryRaw.bind(adapter);
    adapter.queryRaw = (query) => retryWhileLocked(() => queryRaw(query));
    return adapter;
  }
}

export class WritingAdapter extends PrismaBetterSqlite3 {
  constructor(file: string) {
    super({ url: file, fileMustExist: true, timeout: 0 });
  }

  override async connect(): Promise<Adapter> {
    const adapter = await super.connect();
    const execute = (sql: string): Promise<void> =>
      retryWhileLocked(() => adapter.executeScript(sql));
    try {
      await execute(`PRAGMA journal_mode = WAL; ${SYNC_EVERY_COMMIT}`);
    } catch (error) {
      await adapter.dispose();
      throw error;
    }

    // Prisma's plain BEGIN takes no lock, so any later statement might find the database locked.
    // It is exchanged for a BEGIN IMMEDIATE, which is then the only statement that can.
    const startTransaction = adapter.startTransaction.bind(adapter);
    adapter.startTransaction = async (isolationLevel) => {
      const transaction = await startTransaction(isolationLevel);
      try {
        await execute('ROLLBACK');
        await execute('BEGIN IMMEDIATE');
        return transaction;
      } catch (error) {
        // This sends no SQL. It frees the adapter for the next transaction.
        await transaction.rollback();
        throw error;
      }
    };
    return adapter;
  }
}
