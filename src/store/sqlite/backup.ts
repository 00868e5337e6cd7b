import { closeSync, fsyncSync, openSync, renameSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';

/** Copies one snapshot while others write. The copy gets its name only once it is whole and on disk. */
export function backUpSqlite(file: string, target: string): void {
  const partial = `${target}.${process.pid}.partial`;
  const db = new Sqlite(file, { readonly: true, fileMustExist: true });
  try {
    db.prepare('VACUUM INTO ?').run(partial);
    const handle = openSync(partial, 'r+');
    fsyncSync(handle);
    closeSync(handle);
    renameSync(partial, target);
  } finally {
    db.close();
    rmSync(partial, { force: true });
  }
}
