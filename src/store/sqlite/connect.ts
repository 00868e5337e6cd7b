import { accessSync, constants, existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import type { Connection } from '../connection';
import { PrismaClient } from '../generated/sqlite/client';
import { sqliteFile } from './file';
import { lockForServer } from './lock';
import { migrateSqlite } from './migrate';

/** The driver is synchronous, so waiting for another process's write stalls every request. */
const BUSY_TIMEOUT_MS = 2000;

/** Under WAL the default is `NORMAL`, which can lose a commit in a power cut. */
class DurableSqlite extends PrismaBetterSqlite3 {
  override async connect(): ReturnType<PrismaBetterSqlite3['connect']> {
    const adapter = await super.connect();
    await adapter.executeScript('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
    return adapter;
  }
}

export function connectSqlite(url: string, asServer: boolean): Connection {
  const file = sqliteFile(url);
  if (existsSync(file)) {
    if (!statSync(file).isFile()) throw new Error('it is not a file');
    accessSync(file, constants.W_OK);
  } else {
    mkdirSync(dirname(file), { recursive: true });
  }
  const unlock = asServer ? lockForServer(file) : null;
  try {
    migrateSqlite(file);
  } catch (error) {
    unlock?.();
    throw error;
  }

  // An adapter has one connection, on which a read would see the open transaction's rows.
  const options = { url: file, fileMustExist: true, timeout: BUSY_TIMEOUT_MS };
  const writer = new PrismaClient({ adapter: new DurableSqlite(options) });
  const reader = new PrismaClient({
    adapter: new PrismaBetterSqlite3({ ...options, readonly: true }),
  });
  return {
    reader,
    writer,
    dialect: { jsonRows: 'json_each(?)', lockInKeyOrder: (query) => query, afterCopy: null },
    notices: null,
    isClash: () => false,
    // A failed COMMIT leaves the adapter locked; the next write reconnects.
    recover: () => writer.$disconnect(),
    async close(): Promise<void> {
      await reader.$disconnect();
      await writer.$disconnect();
      unlock?.();
    },
  };
}
