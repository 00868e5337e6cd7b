import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { defer } from '../support/cleanup';
import { freshFolder } from '../support/database';
import { ROOT, runGomoku, serve } from '../support/process';

async function expectOneLine(options, line) {
  const ended = await runGomoku(['serve'], { ...options, env: { PORT: '0', ...options.env } })
    .ended;
  expect(ended).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^gomoku: .+\n$/) });
  expect(ended.stderr).toContain(line);
}

test("--version is the package's", async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(await runGomoku(['--version']).ended).toEqual({
    code: 0,
    stdout: `${version}\n`,
    stderr: '',
  });
});

test('--help lists the commands', async () => {
  expect(await runGomoku(['--help']).ended).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Usage: gomoku .*\n {2}serve /s),
  });
});

test('an unknown command fails, with help', async () => {
  expect(await runGomoku(['srve']).ended).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/unknown command 'srve'.*Usage: gomoku/s),
  });
});

describe('one clear line stops the server for', () => {
  test('a bad setting', () => expectOneLine({ env: { PORT: 'eighty' } }, 'PORT is not valid'));

  test('a busy port', async () => {
    const occupant = createServer().listen(0, '127.0.0.1');
    defer(() => occupant.close());
    await once(occupant, 'listening');
    const { port } = occupant.address();
    await expectOneLine({ env: { PORT: `${port}` } }, `${port}: the port is already in use`);
  });

  // File permissions would not stop a test that runs as root.
  test('a database that cannot be written', async () => {
    const cwd = freshFolder();
    writeFileSync(join(cwd, 'data'), 'a file where the folder should be');
    await expectOneLine({ cwd }, 'Cannot use the database file:./data/gomoku.db (DATABASE_URL): ');
  });
});

test('a server reads .env, keeps its database to itself, and loses nothing when killed', async () => {
  const cwd = freshFolder();
  writeFileSync(join(cwd, '.env'), 'PORT=outranked\nDATABASE_URL=file:my games/all.db\n');
  const first = await serve(cwd, { DATABASE_URL: '' });
  const game = await first.client.play((await first.client.create()).id, 'h8 h9');
  expect(existsSync(join(cwd, 'my games/all.db'))).toBe(true);
  await expectOneLine({ cwd }, 'another server is using it');

  first.child.kill('SIGKILL');
  await first.ended;
  expect(await (await serve(cwd)).client.game(game.id)).toEqual(game);
});

test('SIGTERM, even twice, finishes the request in flight and ends the streams', async () => {
  const { child, client, printed, ended } = await serve(freshFolder());
  const { id } = await client.create({ clock: { initialMs: 3_600_000 } });
  const stream = await client.stream(`/games/${id}/events`);
  const inFlight = request(`${client.url}/games/${id}/moves`, {
    method: 'POST',
    headers: { Expect: '100-continue' },
  });
  await once(inFlight, 'continue');

  child.kill('SIGTERM');
  await printed(/stopping/);
  child.kill('SIGTERM');
  expect(await stream.rest()).toMatchObject([{ id: 0 }]);
  const [res] = await once(inFlight.end('{"move":"h8"}'), 'response');
  expect([res.statusCode, (await json(res)).version]).toEqual([201, 1]);
  expect(await ended).toMatchObject({ code: 0, stderr: '' });
});
