import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { printable } from '../render/escape';
import { isPostgresUrl } from '../store/connect';
import { backUpSqlite } from '../store/sqlite/backup';
import { sqliteFile } from '../store/sqlite/file';
import { loadConfig } from './config';
import { Failure, messageOf } from './failure';

export function backup(target: string): void {
  const url = loadConfig().DATABASE_URL;
  if (isPostgresUrl(url))
    throw new Failure('This command copies SQLite databases. Back PostgreSQL up with pg_dump.');
  const file = sqliteFile(url);
  if (!existsSync(file)) throw new Failure(`There is no database at ${file} (DATABASE_URL).`);
  // A log left beside the name would be applied to the copy, and corrupt it.
  const taken = [target, `${target}-wal`].find((path) => existsSync(path));
  if (taken)
    throw new Failure(`${taken} exists, and a backup overwrites nothing. Choose another name.`);
  try {
    mkdirSync(dirname(target), { recursive: true });
    backUpSqlite(file, target);
  } catch (error) {
    throw new Failure(`Cannot back up to ${target}: ${messageOf(error)}.`);
  }
  console.log(printable(`Backed up ${file} to ${target}.`));
}
