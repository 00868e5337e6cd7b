/** Another connection of this process holds the lock, so a wait that blocked could never end well. */
import Sqlite from 'better-sqlite3';
import { openStore } from '../../../src/cli/database';
import { WriteQueue } from '../../../src/store/database/write-queue';
import { defer } from '../../support/cleanup';
import { freshSqliteFile } from '../../support/database';
import { untilCalled } from '../../support/held-writes';
import { startTestServer } from '../../support/server';

function lock(file, sql = 'BEGIN IMMEDIATE') {
  const other = new Sqlite(file).exec(sql);
  defer(() => other.close());
  return () => other.close();
}

test('while a write waits for the lock, reads are answered, and then it succeeds', async () => {
  const file = freshSqliteFile();
  const server = await startTestServer({ DATABASE_URL: `file:${file}` });
  const { id } = await server.create();
  const unlock = lock(file);
  const transactions = jest.spyOn(WriteQueue.prototype, 'transact');
  const moved = server.play(id, 'h8');
  await untilCalled(transactions);
  expect((await server.read('/games')).games).toMatchObject([{ id, version: 0 }]);
  unlock();
  expect((await moved).version).toBe(1);
});

test('a write gives up on a lock that stays, says why, and the next one works', async () => {
  const file = freshSqliteFile();
  const server = await startTestServer({ DATABASE_URL: `file:${file}` });
  const unlock = lock(file);
  expect(await server.post('/games')).toMatchObject({ status: 503, body: { kind: 'database' } });
  expect(server.logLines.join()).toContain('another process has kept the database locked');
  unlock();
  await server.create();
});

test('an import opens the database, and waits its turn, while a server is writing', async () => {
  const file = freshSqliteFile();
  await (await startTestServer({ DATABASE_URL: `file:${file}` })).create();
  const unlock = lock(file);
  const store = await openStore(`file:${file}`, { asServer: false });
  defer(() => store.close());
  const [{ id }] = (await store.games.list({ limit: 1, withUnlisted: true })).games;
  const removed = store.games.remove(id);
  setTimeout(unlock, 50);
  expect(await removed).not.toBeNull();
});

test('a read waits for a process that has the whole file', async () => {
  const file = freshSqliteFile();
  const store = await openStore(`file:${file}`, { asServer: true });
  defer(() => store.close());
  const unlock = lock(file, 'PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE');
  const version = store.games.versionOf('missing');
  setTimeout(unlock, 500);
  expect(await version).toBeNull();
});
