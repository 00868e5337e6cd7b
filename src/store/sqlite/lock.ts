import Sqlite from 'better-sqlite3';

export class DatabaseInUse extends Error {}

/**
 * Claims a database for one server, whose cache is then the truth. The claim is SQLite's own lock
 * on a file beside it, so the operating system drops it however the process ends.
 */
export function lockForServer(file: string): () => void {
  const lock = new Sqlite(`${file}.lock`, { timeout: 500 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    const isHeld = (error as { code?: string }).code === 'SQLITE_BUSY';
    throw isHeld ? new DatabaseInUse('another server is using it') : error;
  }
  return () => lock.close();
}
