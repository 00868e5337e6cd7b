import { existsSync } from 'node:fs';
import { printable } from '../render/escape';
import { isPostgresUrl } from '../store/database/connect';
import { backUpSqlite, NameTaken } from '../store/database/sqlite/backup';
import { sqliteFile } from '../store/database/sqlite/file';
import { loadConfig } from './config';
import { Failure, messageOf } from './failure';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const nameTaken = (path: string): Failure =>
  new Failure(`${path} exists, and a backup overwrites nothing. Choose another name.`);

/**
 * Runs `work`, aborting it on a stop signal so that it can clean up. The signal is then raised
 * again, so the process ends the way it normally would.
 */
async function interruptibly(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const interruption = new AbortController();
  const interrupt = (name: NodeJS.Signals): void => interruption.abort(name);
  for (const name of STOP_SIGNALS) process.on(name, interrupt);
  try {
    await work(interruption.signal);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, interrupt);
    if (interruption.signal.aborted)
      process.kill(process.pid, interruption.signal.reason as NodeJS.Signals);
  }
}

export async function backup(target: string): Promise<void> {
  const url = loadConfig().DATABASE_URL;
  if (isPostgresUrl(url))
    throw new Failure('This command copies SQLite databases. Back PostgreSQL up with pg_dump.');
  const file = sqliteFile(url);
  if (!existsSync(file)) throw new Failure(`There is no database at ${file} (DATABASE_URL).`);
  // SQLite would apply a leftover write-ahead log of this name to the copy, and corrupt it.
  const taken = [target, `${target}-wal`].find((path) => existsSync(path));
  if (taken) throw nameTaken(taken);
  try {
    await interruptibly((signal) => backUpSqlite(file, target, signal));
  } catch (error) {
    if (error instanceof NameTaken) throw nameTaken(target);
    throw new Failure(`Cannot back up to ${target}: ${messageOf(error)}.`);
  }
  console.log(printable(`Backed up ${file} to ${target}.`));
}
