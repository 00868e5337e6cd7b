/** A database that is locked, read-only or frozen. */
import { connect, connectCopySource, connectCopyTarget } from '../../src/store/database/connect';
import { defer } from '../support/cleanup';
import { freshDatabaseUrl, freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { runGomoku, serve } from '../support/process';
import { serverOn, sqlOn, startRelay } from './cluster';

const sick = (kind) => ({ status: 503, body: { code: 'unavailable', kind } });

async function timeoutsOf(opening) {
  const database = await opening;
  defer(() => database.close());
  const [row] = await database.reader
    .$queryRaw`SELECT current_setting('statement_timeout') AS statement,
    current_setting('idle_in_transaction_session_timeout') AS idle`;
  return row;
}

test('requests that give up on a locked table leave no connection waiting for it', async () => {
  const url = await freshDatabaseUrl();
  const [server, sql] = [await serverOn(url), await sqlOn(url)];
  await sql('BEGIN');
  await sql('LOCK "Game"');
  const replies = await Promise.all([server.get('/games'), server.post('/games')]);
  expect(replies).toMatchObject([sick('database'), sick('database')]);
  // The sweeper asks again and again, so there are younger waits.
  const abandoned = await sql(`SELECT 1 FROM pg_locks WHERE relation = '"Game"'::regclass
    AND NOT granted AND waitstart < clock_timestamp() - interval '14 s'`);
  expect(abandoned).toEqual([]);
  expect(server.logLines.join()).toContain('canceling statement due to statement timeout');
  await sql('COMMIT');
  await server.create();
});

test("a server's sessions have timeouts, a copy's have none, and the URL's own stay", async () => {
  const url = await freshDatabaseUrl();
  expect(await timeoutsOf(connect(url, true))).toEqual({ statement: '12s', idle: '10s' });
  for (const open of [connectCopySource, connectCopyTarget])
    expect(await timeoutsOf(open(url))).toEqual({ statement: '0', idle: '0' });
  const own = `${url}&options=-c statement_timeout%3D14s`;
  expect(await timeoutsOf(connect(own, true))).toEqual({ statement: '14s', idle: '10s' });
});

test('health reports a table that can only be read, and finds by itself that this is over', async () => {
  const url = await freshDatabaseUrl();
  const [server, sql] = [await serverOn(url), await sqlOn(url)];
  await sql('BEGIN');
  await sql('LOCK "Event" IN EXCLUSIVE MODE');
  expect(await server.get('/health')).toMatchObject(sick('writes_failing'));
  await sql('COMMIT');
  await eventually(() => server.read('/health'));
  expect(await sql('SELECT key FROM "Game" UNION SELECT "gameKey" FROM "Event"')).toEqual([]);
});

test('with its database frozen, a server says so, and SIGTERM ends it', async () => {
  const relay = await startRelay(await freshDatabaseUrl());
  const { client, child, ended } = await serve(freshFolder(), { DATABASE_URL: relay.url });
  await client.create();
  relay.freeze();
  expect(await client.get('/health')).toMatchObject(sick('database'));
  child.kill('SIGTERM');
  const { code, stdout } = await ended;
  expect(code).toBe(1);
  expect(stdout).toContain('did not answer within 2000 ms');
  expect(stdout).toContain('still waiting for the database to answer');
});

test('a migration outwaits every timeout, but not SIGTERM', async () => {
  // The migrations' lock covers a whole database, and must not hold up other tests.
  const url = new URL(await freshDatabaseUrl());
  const name = url.searchParams.get('schema');
  await (
    await sqlOn(url.href)
  )(`CREATE DATABASE ${name}`);
  url.pathname = name;
  await (await serverOn(url.href)).stop();
  const sql = await sqlOn(url.href);
  await sql('BEGIN');
  await sql('LOCK _prisma_migrations');
  const start = () => runGomoku(['serve'], { env: { PORT: '0', DATABASE_URL: url.href } });
  const [patient, stopped] = [start(), start()];
  const waits = `SELECT 1 FROM pg_locks JOIN pg_database AS d ON d.oid = database WHERE datname = $1 AND NOT granted`;
  await eventually(async () => expect(await sql(waits, name)).toHaveLength(2));

  // This takes 15 seconds, which is the longest of the timeouts.
  stopped.child.kill('SIGTERM');
  expect(await stopped.ended).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('still waiting for the database to open'),
  });
  await sql('COMMIT');
  await patient.printed(/listening on/);
});
