/**
 * Only one server may use a SQLite database, so that it can trust its cache. It holds SQLite's own
 * lock on a file beside the database, which the operating system releases however the process ends.
 */
import { existsSync } from 'node:fs';
import Sqlite from 'better-sqlite3';

export class DatabaseInUse extends Error {}

type Unlock = () => void;

const lockFile = (file: string): string => `${file}.lock`;

function hold(file: string, readonly: boolean, lockingSql: string): Unlock {
  const lock = new Sqlite(lockFile(file), { timeout: 500, readonly });
  try {
    lock.exec(lockingSql);
  } catch (error) {
    lock.close();
    const isHeld = (error as { code?: string }).code === 'SQLITE_BUSY';
    throw isHeld ? new DatabaseInUse('another server is using it') : error;
  }
  return () => lock.close();
}

export const lockForServer = (file: string): Unlock =>
  hold(file, false, 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');

/** Takes a read lock, which needs no right to write. Without a lock file, no server is running. */
export const keepServersOut = (file: string): Unlock =>
  existsSync(lockFile(file)) ? hold(file, true, 'BEGIN; SELECT 1 FROM sqlite_schema') : () => {};
