/** Opens a SQLite file as the source of a copy, without writing to it. */
import {
  accessSync,
  constants,
  copyFileSync,
  existsSync,
  mkdtempSync,
  rmSync,
  statSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Source } from '../connection';
import { PrismaClient } from '../../generated/sqlite/client';
import { requireKnown } from '../migrations';
import { ReadingAdapter } from './adapters';
import { sqliteFile } from './file';
import { keepServersOut } from './lock';
import { inspectSqlite, MIGRATIONS_FOLDER } from './migrate';

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Even to read a database, SQLite needs its `-wal` and `-shm` files, and creates them if they are
 * missing. In a read-only folder it cannot. Beside a read-only file it would create them read-only
 * too, and they would stop a later server from writing.
 */
const canReadInPlace = (file: string): boolean =>
  (existsSync(`${file}-wal`) && existsSync(`${file}-shm`)) ||
  (isWritable(file) && isWritable(dirname(file)));

function duplicateInto(folder: string, file: string): string {
  const duplicate = join(folder, 'source.db');
  copyFileSync(file, duplicate);
  if (existsSync(`${file}-wal`)) copyFileSync(`${file}-wal`, `${duplicate}-wal`);
  return duplicate;
}

export function openSqliteSource(url: string): Source {
  const file = sqliteFile(url);
  if (!statSync(file).isFile()) throw new Error('it is not a file');
  // A running server could acknowledge a move that the copy then leaves behind.
  const unlock = keepServersOut(file);
  let scratch: string | null = null;
  const release = (): void => {
    unlock();
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  };
  try {
    if (!canReadInPlace(file)) scratch = mkdtempSync(join(tmpdir(), 'gomoku-copy-'));
    const readable = scratch ? duplicateInto(scratch, file) : file;
    const { migrations, tables } = inspectSqlite(readable);
    requireKnown(MIGRATIONS_FOLDER, migrations);
    const reader = new PrismaClient({ adapter: new ReadingAdapter(readable) });
    return { reader, tables, close: () => reader.$disconnect().finally(release) };
  } catch (error) {
    release();
    throw error;
  }
}
