/** What goes wrong on one machine, done to real processes. */
import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, openSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { migrateSqlite } from '../../src/store/database/sqlite/migrate';
import { bearer, Client, expectProblem } from '../support/client';
import { Crowd, ENDLESS_MOVES, pointsOf } from '../support/crowd';
import { freshFolder, freshSqliteFile } from '../support/database';
import { eventually } from '../support/eventually';
import { runGomoku, serve } from '../support/process';
import { startTestServer } from '../support/server';

const HAS_PRLIMIT = spawnSync('prlimit', ['--version']).status === 0;

const refusal = (complaint) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^gomoku: .*${complaint}.*\n$`)),
});

function execute(file, sql) {
  new Sqlite(file).exec(sql).close();
}

test('SIGKILL under load loses no acknowledged move, and leaves no lock', async () => {
  const folder = freshFolder();
  let server = await serve(folder);
  const crowd = await Crowd.gather(server.client, 20);
  for (const lastMove of [110, 233]) {
    const { child, client, ended } = server;
    const stops = await crowd.play(
      client.url,
      (count) => count < lastMove || child.kill(9) || true,
    );
    expect(stops.map(({ code }) => code)).toEqual(
      crowd.games.map(() => expect.stringMatching(/^E[A-Z]+$/)),
    );
    await ended;
    server = await serve(folder);
    await crowd.expectKept(server.client, { unanswered: 1 });
  }
});

(HAS_PRLIMIT ? test : test.skip)(
  'a full disk gives 503, loses nothing, and needs no restart (needs prlimit)',
  async () => {
    const cwd = freshFolder();
    const logFile = join(cwd, 'log');
    const stdout = openSync(logFile, 'w');
    const { child, ended } = runGomoku(['serve'], { cwd, stdout, env: { PORT: '0' } });
    closeSync(stdout);
    const logged = (pattern) => eventually(() => pattern.exec(readFileSync(logFile, 'utf8'))[0]);
    const limitFiles = (bytes) =>
      execFileSync('prlimit', [`--pid=${child.pid}`, `--fsize=${bytes}:`]);
    const client = new Client(await logged(/(?<=listening on )http:[^,]+/));
    const crowd = await Crowd.gather(client, 10);
    const [watched] = crowd.games;
    const stream = await client.stream(`/games/${watched.id}/events`);

    // First the database runs out in the middle of a commit, and then the log has no room either.
    for (const bytes of [statSync(join(cwd, 'data/gomoku.db-wal')).size + 100_000, 0]) {
      limitFiles(bytes);
      const stops = await crowd.play(client.url, () => true);
      expect(stops).toMatchObject(
        crowd.games.map(() => ({ status: 503, headers: { 'retry-after': '1' } })),
      );
      await crowd.expectKept(client, { unanswered: 0 });
    }
    expectProblem(await client.post('/games'), 503, 'unavailable');
    expect((await client.get('/health')).body.kind).toBe('writes_failing');

    limitFiles('unlimited');
    await eventually(() => client.read('/health'));
    expect(await crowd.play(client.url, (count) => count < 30)).toEqual([]);
    await logged(new RegExp((await client.get('/health')).headers['request-id']));
    child.kill('SIGTERM');
    const heard = (await stream.rest()).flatMap(({ events }) => events.map(({ point }) => point));
    expect(heard).toEqual(ENDLESS_MOVES.slice(0, watched.acknowledged));
    expect(await ended).toMatchObject({ code: 0, stderr: '' });
    const next = await startTestServer({ DATABASE_URL: `file:${cwd}/data/gomoku.db` });
    await crowd.expectKept(next, { unanswered: 0 });
  },
);

test.each([
  [
    'a newer',
    (file) => {
      migrateSqlite(file);
      execute(
        file,
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at)
          VALUES ('x', 'x', '99990101000000_future', 1)`,
      );
    },
    'from a newer gomoku-server',
  ],
  ['a foreign', (file) => execute(file, 'CREATE TABLE recipes (name TEXT)'), 'another program'],
  [
    'a corrupt',
    (file) => {
      migrateSqlite(file);
      // The header and the schema stay whole, so that the file still opens.
      const bytes = readFileSync(file);
      writeFileSync(file, bytes.fill(0xff, 5 * 4096, 6 * 4096));
    },
    'corrupt.*restore it from a backup',
  ],
])('%s database is refused at start, byte for byte untouched', async (_, prepare, complaint) => {
  const file = freshSqliteFile();
  prepare(file);
  const before = readFileSync(file);
  const env = { PORT: '0', DATABASE_URL: `file:${file}` };
  expect(await runGomoku(['serve'], { env }).ended).toEqual(refusal(complaint));
  expect(readFileSync(file).equals(before)).toBe(true);
  expect(statSync(`${file}-wal`, { throwIfNoEntry: false })?.size ?? 0).toBe(0);
});

test('a backup made during play is whole, is served, and is never overwritten', async () => {
  const cwd = freshFolder();
  const { client } = await serve(cwd);
  const { id, tokens } = await client.create({ access: 'tokens' });
  const crowd = await Crowd.gather(client, 2);
  await crowd.play(client.url, (count) => count < 20);
  const before = crowd.games.map((game) => ({ ...game }));

  let isCopying = true;
  const backUp = () => runGomoku(['backup', 'copies/monday.db'], { cwd }).ended;
  const [backup, stops] = await Promise.all([
    backUp().finally(() => (isCopying = false)),
    crowd.play(client.url, () => isCopying),
  ]);
  expect([backup.code, stops]).toEqual([0, []]);
  expect(readdirSync(join(cwd, 'copies'))).toEqual(['monday.db']);
  expect(await backUp()).toEqual(refusal('overwrites nothing'));

  const restored = await startTestServer({ DATABASE_URL: `file:${cwd}/copies/monday.db` });
  for (const game of before) {
    const points = pointsOf(await restored.game(game.id));
    expect(points).toEqual(ENDLESS_MOVES.slice(0, Math.max(points.length, game.acknowledged)));
  }
  expect((await restored.play(id, 'h8', bearer(tokens.player1))).version).toBe(1);
});
