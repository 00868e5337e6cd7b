/**
 * Writes a snapshot of the database in its first argument to the empty file in its second. The
 * driver cannot be interrupted meanwhile, so this runs as a process that a backup can kill.
 */
import Sqlite from 'better-sqlite3';
import { SYNC_EVERY_COMMIT } from './durability';

const [file, snapshot] = process.argv.slice(2);
try {
  const db = new Sqlite(file, { readonly: true, fileMustExist: true });
  db.exec(SYNC_EVERY_COMMIT).prepare('VACUUM INTO ?').run(snapshot);
  db.close();
} catch (error) {
  const { message, code } = error as NodeJS.ErrnoException;
  process.exitCode = 1;
  process.send?.({ message, code });
}
