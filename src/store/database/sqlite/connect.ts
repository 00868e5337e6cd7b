import { accessSync, constants, existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Connection } from '../connection';
import { PrismaClient } from '../../generated/sqlite/client';
import { ReadingAdapter, WritingAdapter } from './adapters';
import { sqliteFile } from './file';
import { lockForServer } from './lock';
import { migrateSqlite } from './migrate';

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

  // Reads have their own client. On the writer's single connection they would see uncommitted rows.
  const writer = new PrismaClient({ adapter: new WritingAdapter(file) });
  const reader = new PrismaClient({ adapter: new ReadingAdapter(file) });
  return {
    reader,
    writer,
    dialect: {
      jsonRows: 'jsonb_each(?)',
      lockInKeyOrder: (query) => query,
      isOneOf: (query) => `IN (${query})`,
      indexOf: 'instr',
      hasKeys: ({ first: [first, value], second: [second, values] }) =>
        `"${first}" = ${value} AND "${second}" IN (${values.join()})`,
      lockRows: '',
      takeLock: null,
      resetCounter: null,
    },
    notices: null,
    isConflict: () => false,
    checkpoint: () => writer.$queryRaw`PRAGMA wal_checkpoint(PASSIVE)`,
    // A failed COMMIT leaves the adapter locked; the next write reconnects.
    recover: () => writer.$disconnect(),
    async close(): Promise<void> {
      await reader.$disconnect();
      await writer.$disconnect();
      unlock?.();
    },
  };
}
