import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defer } from './cleanup';

export function freshFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'gomoku-test-')));
  defer(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** For the tests that are about SQLite itself. The file does not exist yet. */
export const freshSqliteFile = () => join(freshFolder(), 'games.db');

/** An empty database, for the tests that must hold on any provider. */
export async function freshDatabaseUrl() {
  return `file:${freshSqliteFile()}`;
}
