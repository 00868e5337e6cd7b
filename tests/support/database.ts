import { randomBytes } from 'node:crypto';
import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defer } from './cleanup';

/** Set by `npm run test:postgres`, which throws the whole cluster away afterwards. */
export const POSTGRES_URL = process.env.TEST_POSTGRES_URL;

export function freshFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'gomoku-test-')));
  // A process that is still ending may add a file meanwhile. Unlike `rmSync`, `rm` lists the folder
  // again when it retries.
  defer(() => rm(folder, { recursive: true, force: true, maxRetries: 10 }));
  return folder;
}

/** For the tests that are about SQLite itself. The file does not exist yet. */
export const freshSqliteFile = () => join(freshFolder(), 'games.db');

/** An empty database, for the tests that must hold on any provider. */
export async function freshDatabaseUrl() {
  return POSTGRES_URL
    ? `${POSTGRES_URL}?schema=test_${randomBytes(8).toString('hex')}`
    : `file:${freshSqliteFile()}`;
}
