import { ADMIN, startStaffedServer } from '../support/accounts';
import { freshSqliteFile } from '../support/database';
import { eventually } from '../support/eventually';
import { runGomoku } from '../support/process';
import { inlineSearches } from '../support/searches';
import { startTestServer } from '../support/server';

async function play(args, lines, env = {}) {
  const { child, ended } = runGomoku(['play', ...args], { env });
  child.stdin.end(lines.map((line) => `${line}\r\n`).join(''));
  const { code, stdout, stderr } = await ended;
  return { code, stdout, stderr, id: /^Game (\S+)/m.exec(stdout)?.[1] };
}

const pointsIn = async (server, id) =>
  (await server.get(`/games/${id}`)).body.moves.map(({ point }) => point);

test('two people play to a win, and bad moves are explained and asked again', async () => {
  const server = await startTestServer();
  const moves = [
    '8 8',
    'H8',
    'what',
    '16 1',
    '',
    '0 0',
    'i8',
    'a1',
    '8,10',
    'a3',
    'k8',
    'a5',
    'l8',
  ];
  const { code, stdout, id } = await play(['--url', server.url], ['7', '2', ...moves, '0']);
  expect(code).toBe(0);
  expect(await pointsIn(server, id)).toEqual([
    'h8',
    'pass',
    'i8',
    'a1',
    'j8',
    'a3',
    'k8',
    'a5',
    'l8',
  ]);
  for (const told of [
    'Type 0, 1 or 2.',
    'h8 already holds a black stone',
    'expected a point',
    'off the board',
    'Black wins with five in a row.',
  ])
    expect(stdout).toContain(told);
  expect(stdout.match(/^ {4}a {2}b /gm)).toHaveLength(10);
});

test('a hint says what to type, also where that is no point', async () => {
  const server = await startTestServer();
  const typed = ['2', 'a1', 'h8', 'o15', 'hint'];
  const { stdout } = await play(['--url', server.url, '--opening', 'swap'], typed);
  expect(stdout).toContain('Try white.');
});

test('on a server of its own, the end of input quits, and the game can be resumed', async () => {
  const env = { DATABASE_URL: `file:${freshSqliteFile()}` };
  const first = await play(['--level', '1'], ['1', 'h8'], env);
  expect([first.code, first.stderr]).toEqual([0, '']);
  expect(first.stdout).toContain(`gomoku play --game ${first.id}\n`);
  expect(first.stdout).toContain('(O) last move');
  expect((await play(['--game', first.id], ['resign', '0'], env)).stdout).toContain(
    'White wins by resignation.',
  );
});

test('it joins the server that has the database, and holds the tokens that it needs', async () => {
  const env = { DATABASE_URL: `file:${freshSqliteFile()}`, REQUIRE_TOKENS: 'true', API_KEY: 'key' };
  const server = await startTestServer(env);
  const first = await play(
    ['--rules', 'renju', '--opening', 'yamaguchi'],
    ['2', 'h8', 'h9', 'h7', '2', 'black', 'h6'],
    env,
  );
  const resume = /gomoku play (.*)/.exec(first.stdout)[1].split(' ');
  await play(resume, ['i8 i9', 'i9', 'quit'], env);
  expect(await pointsIn(server, first.id)).toEqual(['h8', 'h9', 'h7', 'h6', 'i9']);
});

test('a game or setting that the server refuses gives one line', async () => {
  const server = await startTestServer();
  const missing = await play(['--url', server.url, '--game', 'nope'], []);
  expect([missing.code, missing.stderr]).toEqual([
    1,
    expect.stringMatching(/^gomoku: There is no game.*\n$/),
  ]);
  const tooSmall = await play(['--url', server.url, '--size', '4'], ['2']);
  expect([tooSmall.code, tooSmall.stderr]).toEqual([
    1,
    expect.stringMatching(/^gomoku: size: .*\n$/),
  ]);
});

test('a game that is deleted during play is not offered for later', async () => {
  const server = await startStaffedServer();
  const { id } = await server.create({});
  const { child, ended } = runGomoku(['play', '--url', server.url, '--game', id]);
  let printed = '';
  child.stdout.on('data', (text) => (printed += text));
  await eventually(() => expect(printed).toContain('Black (X), '));
  await server.delete(`/games/${id}`, ADMIN);
  child.stdin.end('h8\n');
  expect(await ended).toEqual({
    code: 1,
    stdout: expect.not.stringContaining('To go on'),
    stderr: expect.stringContaining('There is no game'),
  });
});

test('a flag that is no number is refused before the menu', async () => {
  const { code, stdout, stderr } = await play(['--size', 'x'], ['1']);
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/--size.*Expected a whole number/);
});

test('the menu offers the review after a game', async () => {
  inlineSearches();
  const server = await startTestServer();
  const { id } = await server.create({ size: 5, moves: ['c3'] });
  const { stdout } = await play(['--url', server.url, '--game', id], ['resign', 'R', '0']);
  expect(stdout).toMatch(
    /r {2}Review the last game[^]* 1\. Black c3 +[\d.]+% +\w+.*\n\nAccuracy: /,
  );
});

test('a review that is refused leaves the menu working', async () => {
  const server = await startTestServer({ API_KEY: 'key' });
  const { id } = await server.create({ size: 5, moves: ['c3'] }, { 'X-API-Key': 'key' });
  const { code, stdout } = await play(
    ['--url', server.url, '--game', id],
    ['resign', 'r', 'x', '0'],
  );
  expect(code).toBe(0);
  expect(stdout).toMatch(/X-API-Key[^]*Type 0, 1, 2 or r\./);
});

test('two people at one keyboard agree a draw', async () => {
  const server = await startTestServer();
  const { stdout } = await play(['--url', server.url], ['2', 'h8', 'draw', 'accept', '0']);
  expect(stdout).toContain('Drawn by agreement.');
});
