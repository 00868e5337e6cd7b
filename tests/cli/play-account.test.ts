import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { defer } from '../support/cleanup';
import { bearer } from '../support/client';
import { freshFolder, freshSqliteFile } from '../support/database';
import { eventually } from '../support/eventually';
import { ROOT, runGomoku } from '../support/process';
import { startTestServer } from '../support/server';

/** The capitals and outer spaces would be lost if it were read as a move is. */
const PASSWORD = ' Five in a long Row ';
const MEI_AND_BO = { player1: { account: 'Bo' }, player2: { account: 'Mei' } };

async function setUp(env = {}) {
  const server = await startTestServer(env);
  const signUp = async (username) =>
    (await server.post('/accounts', { username, password: PASSWORD }, { 'X-API-Key': 'key' })).body
      .token;
  const [token, boToken] = [await signUp('Mei'), await signUp('Bo')];
  const [mei, bo] = [bearer(token), bearer(boToken)];
  /** Starts the command and types `lines`, leaving its input open. */
  function start(args, lines, env = {}) {
    const running = runGomoku(['play', '--url', server.url, ...args], { env });
    const type = (...lines) =>
      running.child.stdin.write(lines.map((line) => `${line}\r\n`).join(''));
    type(...lines);
    return { ...running, type };
  }
  function play(args, lines, env = {}) {
    const { child, ended } = start(args, lines, env);
    child.stdin.end();
    return ended;
  }
  const otherTokens = async () =>
    (await server.read('/account/tokens', mei)).tokens.filter(({ current }) => !current);
  return { server, token, mei, bo, start, play, otherTokens };
}

test('it signs in from a pipe, plays the computer as the account, and signs out', async () => {
  const { server, mei, play, otherTokens } = await setUp({ API_KEY: 'key' });
  const args = ['--user', 'mei', '--level', '1', '--color', 'white'];
  const first = await play(args, [PASSWORD, '3', '1', 'hint', 'a1']);
  expect([first.code, first.stderr]).toEqual([0, '']);
  for (const told of ['Signed in as Mei.', 'You have no games.', 'Try '])
    expect(first.stdout).toContain(told);
  expect(first.stdout).not.toMatch(/gmk_|long Row/i);
  const { games } = await server.read('/account/games', mei);
  expect(games).toMatchObject([
    { moveCount: 3, players: { player1: { computer: { level: 1 } }, player2: { account: 'Mei' } } },
  ]);
  expect(await otherTokens()).toEqual([]);

  const resume = /gomoku play --url \S+ (.*)/.exec(first.stdout)[1].split(' ');
  const second = await play(resume, [PASSWORD, 'resign', '3']);
  expect(second.stdout).toContain('1  Lost: freestyle 15x15, as white against the computer');
});

test('it accepts a rated challenge, and plays a remote opponent to the end', async () => {
  const { server, token, mei, bo, start } = await setUp();
  const clock = { initialMs: 300_000, incrementMs: 2000 };
  const { id } = await server.create({ ...MEI_AND_BO, rated: true, clock }, bo);
  const { printed, type, ended } = start([], ['3', '2', '1', 'accept'], { GOMOKU_TOKEN: token });
  await printed(/Black to move/);
  await server.play(id, 'h8', bo);
  type('h9');
  await server.read(`/games/${id}?after=2`);
  await server.act(id, { type: 'resign' }, bo);
  type('0');
  const { code, stdout } = await ended;
  expect(code).toBe(0);
  for (const told of [
    '1  Challenge: freestyle 15x15, 5 min + 2 s, rated, as white against Bo',
    'Type a number from 0 to 1.',
    'Move before ',
    'White wins by resignation.',
    'Your rating went from 1500 to 1662.',
  ])
    expect(stdout).toContain(told);
  expect((await server.get('/account', mei)).status).toBe(200);
});

test('a challenge can be put off or declined, and one that is withdrawn is explained', async () => {
  const { server, token, bo, start, play } = await setUp();
  const env = { GOMOKU_TOKEN: token };
  const { id } = await server.create(MEI_AND_BO, bo);
  const declined = await play(['--game', id], ['later', '3', '1', 'what', 'decline'], env);
  expect(declined.stdout).toContain('The challenge is declined.');
  expect((await server.game(id)).result.reason).toBe('aborted');

  const withdrawn = await server.create(MEI_AND_BO, bo);
  const { printed, type, ended } = start(['--game', withdrawn.id], [], env);
  await printed(/"accept"/);
  await server.act(withdrawn.id, { type: 'abort' }, bo);
  type('accept', '0');
  expect(await ended).toMatchObject({ code: 0, stdout: expect.stringMatching(/game is over/) });
});

test('the list has every unfinished game, and a name stays text on its own line', async () => {
  const { server, token, mei, play } = await setUp();
  const withGuest = (player2) => server.create({ player1: { account: 'Mei' }, player2 }, mei);
  await withGuest({ name: 'Cy\u202e\u2028 9  Won' });
  for (let count = 0; count < 101; count++) await withGuest({ vacant: true });
  const { stdout } = await play([], ['3'], { GOMOKU_TOKEN: token });
  expect(stdout.match(/^\d+ {2}Waiting: .* whoever joins$/gm)).toHaveLength(101);
  expect(stdout).toMatch(/^102 {2}Your turn: .* the guest Cy\ufffd +9 {2}Won$/m);
});

test("signed in, it still plays a seat by that seat's token", async () => {
  const { server, token, play } = await setUp();
  const { id, tokens } = await server.create({ access: 'tokens' });
  const args = ['--game', id, ...Object.values(tokens).map((token) => `--token=${token}`)];
  await play(args, ['h8', 'h9'], { GOMOKU_TOKEN: token });
  expect((await server.game(id)).moveCount).toBe(2);
});

test('it signs in and out on a server of its own', async () => {
  const env = { DATABASE_URL: `file:${freshSqliteFile()}` };
  const { server, otherTokens } = await setUp(env);
  await server.stop();
  const { child, ended } = runGomoku(['play', '--user', 'Mei'], { env });
  child.stdin.end(`${PASSWORD}\n`);
  expect((await ended).stdout).toContain('Signed in as Mei.');
  await server.start();
  expect(await otherTokens()).toEqual([]);
});

test.each([
  [['--user', 'Mei'], ['not the password'], {}, 'The username or the password is wrong.'],
  [['--user', 'Mei'], [], {}, 'No password was given.'],
  [[], [], { GOMOKU_TOKEN: 'gmk_unknown' }, "The account's token is wrong, expired or revoked."],
  [[], [], { GOMOKU_TOKEN: 'gmk_two\nlines' }, 'GOMOKU_TOKEN is not valid'],
])('%j with the input %j and %j gives one line', async (args, lines, env, complaint) => {
  const { code, stderr } = await (await setUp()).play(args, lines, env);
  expect(code).toBe(1);
  expect(stderr).toMatch(new RegExp(`^gomoku: ${complaint}.*\n$`));
  expect(stderr).not.toContain('gmk_');
});

test('the token is revoked when the command fails', async () => {
  const { play, otherTokens } = await setUp();
  expect((await play(['--user', 'Mei', '--game', 'nope'], [PASSWORD])).code).toBe(1);
  expect(await otherTokens()).toEqual([]);
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
  'the token is revoked on %s, while waiting for the opponent',
  async (signal) => {
    const { server, mei, start, otherTokens } = await setUp();
    const { id } = await server.create(MEI_AND_BO, mei);
    const { child, printed, ended } = start(['--user', 'Mei', '--game', id], [PASSWORD]);
    await printed(/Waiting for player1/);
    expect(await otherTokens()).toHaveLength(1);
    child.kill(signal);
    expect((await ended).stdout.match(/To go on with this game/g)).toHaveLength(1);
    expect(child.signalCode).toBe(signal);
    expect(await otherTokens()).toEqual([]);
  },
);

test('a token that cannot be revoked expires after a day', async () => {
  const { server, start, otherTokens } = await setUp();
  const { printed, type, ended } = start(['--user', 'Mei'], [PASSWORD]);
  await printed(/Choose: /);
  await server.stop();
  type('0');
  expect((await ended).stdout).toContain('Could not sign out.');
  await server.start();
  const [{ label, createdAt, expiresAt }] = await otherTokens();
  expect([label, Date.parse(expiresAt) - Date.parse(createdAt)]).toEqual([
    'gomoku play',
    86_400_000,
  ]);
});

const HAS_SCRIPT = /util-linux/.test(spawnSync('script', ['--version']).stdout ?? '');

(HAS_SCRIPT ? describe : describe.skip)("at a terminal (needs util-linux's script)", () => {
  function atTerminal(url, prefix = '') {
    const words = [process.execPath, '--require', require.resolve('tsx/cjs')];
    words.push(join(ROOT, 'src/cli/main.ts'), 'play', '--url', url, '--user', 'Mei');
    const command = prefix + words.map((word) => `'${word}'`).join(' ');
    const child = spawn('script', ['-qc', command, '/dev/null'], { cwd: freshFolder() });
    defer(() => child.kill('SIGKILL'));
    let screen = '';
    child.stdout.setEncoding('utf8').on('data', (text) => (screen += text));
    return {
      ended: once(child, 'close').then(() => screen),
      async typeAfter(prompt, keys) {
        await eventually(() => expect(screen).toContain(prompt));
        child.stdin.write(keys);
      },
    };
  }

  test('the password is neither echoed nor recalled, and Ctrl-C signs out', async () => {
    const { server, otherTokens } = await setUp();
    const { typeAfter, ended } = atTerminal(server.url);
    await typeAfter('Password for Mei: ', `${PASSWORD}\r`);
    await typeAfter('Choose: ', '\x1b[Aechoed\r');
    await typeAfter('Type 0, 1, 2 or 3.', '\x03');
    expect(await ended).toContain('echoed');
    expect(await ended).not.toContain('long Row');
    expect(await otherTokens()).toEqual([]);
  });

  test('a password from a pipe is not echoed', async () => {
    const { server } = await setUp();
    const screen = await atTerminal(server.url, `echo '${PASSWORD}' | `).ended;
    expect(screen).toContain('Signed in as Mei.');
    expect(screen).not.toContain('long Row');
  });
});
