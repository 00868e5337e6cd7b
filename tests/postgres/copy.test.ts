import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { beat, challenge, newUser, PASSWORD, signUp } from '../support/accounts';
import { bearer } from '../support/client';
import { freshDatabaseUrl, freshSqliteFile } from '../support/database';
import { runGomoku } from '../support/process';
import { inlineSearches } from '../support/searches';
import { newStudy, studyOn } from '../support/studies';
import { newTournament, tournamentOn } from '../support/tournaments';
import { ADMIN_TOKEN, serverOn, sqlOn } from './cluster';

const CREATE_KEY = { 'Idempotency-Key': 'c'.repeat(32) };
const MOVE_KEY = { 'Idempotency-Key': 'first move' };
const TOKEN_GAME = { access: 'tokens', visibility: 'unlisted', player1: { name: '梅 "\\ 🌸' } };

const copy = (from, to) => runGomoku(['copy', '--from', from, '--to', to]).ended;
const everything = async (server) => (await server.get('/games/export', bearer(ADMIN_TOKEN))).text;

test('a SQLite database moves whole, and play goes on in PostgreSQL', async () => {
  const searches = inlineSearches();
  const [from, to] = [`file:${freshSqliteFile()}`, await freshDatabaseUrl()];
  const old = await serverOn(from);
  // A gap in the keys, and more games than one page of the copy.
  await old.delete(`/games/${(await old.create()).id}`, bearer(ADMIN_TOKEN));
  await Promise.all(Array.from({ length: 101 }, () => old.create({ moves: ['h8', 'h9'] })));
  const { id, tokens } = await old.create(TOKEN_GAME, CREATE_KEY);
  const firstMove = (server) => server.play(id, 'h8', { ...MOVE_KEY, ...bearer(tokens.player1) });
  const moved = await firstMove(old);
  const timed = await old.play((await old.create({ clock: { initialMs: 60_000 } })).id, 'h8');
  const finished = await old.create({ size: 5, moves: ['c3', 'pass', 'pass'] });
  const review = await old.read(`/games/${finished.id}/review`);
  const exported = await everything(old);

  expect(await copy(from, to)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('another server is using it'),
  });
  await old.stop();
  expect(await copy(from, to)).toEqual({
    code: 0,
    stdout: 'Copied 104 games, with 207 events and 1 reviews.\n',
    stderr: '',
  });

  searches.isHeld = true;
  const server = await serverOn(to);
  expect(await everything(server)).toBe(exported);
  expect(await server.read(`/games/${finished.id}/review`)).toEqual(review);
  expect(await server.create(TOKEN_GAME, CREATE_KEY)).toMatchObject({ id, tokens });
  expect(await firstMove(server)).toEqual(moved);
  expect((await server.play(id, 'h9', bearer(tokens.player2))).version).toBe(2);
  const fresh = await server.play((await server.create()).id, 'h8');
  expect((await server.read('/games')).games[0].id).toBe(fresh.id);
  const stream = await server.stream(`/games/${timed.id}/events`);
  await server.passTime(120_000);
  expect((await stream.rest()).at(-1).game.result.reason).toBe('timeout');

  const afterPlay = await everything(server);
  const again = await copy(from, to);
  expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining('must be empty') });
  expect(again.stderr).not.toContain(new URL(to).password);
  expect(await everything(server)).toBe(afterPlay);
});

test('a database can go back to SQLite', async () => {
  const [from, to] = [await freshDatabaseUrl(), `file:${freshSqliteFile()}`];
  const old = await serverOn(from);
  const game = await old.create({ moves: ['h8'] });
  await old.stop();
  expect((await copy(from, to)).code).toBe(0);
  const server = await serverOn(to);
  expect(await server.game(game.id)).toEqual(game);
  await server.create();
});

test('accounts, their tokens, games and ratings go to PostgreSQL and back', async () => {
  const urls = [`file:${freshSqliteFile()}`, await freshDatabaseUrl(), `file:${freshSqliteFile()}`];
  let server = await serverOn(urls[0]);
  const [mei, bo] = [await signUp(server), await newUser(server)];
  await beat(server, mei, bo);
  await challenge(server, bo, mei);
  const paths = [
    '/account',
    '/account/games',
    '/account/tokens',
    '/leaderboard?provisional=true&limit=1',
  ];
  const seenByMei = () => Promise.all(paths.map((path) => server.read(path, mei.as)));

  for (const step of [1, 2]) {
    const waiting = (await server.post('/pairings', {}, mei.as)).body;
    const before = await seenByMei();
    await server.stop();
    expect((await copy(urls[step - 1], urls[step])).stdout).toContain('Copied 2 accounts');
    server = await serverOn(urls[step]);
    expect(await seenByMei()).toEqual(before);
    expect((await server.post('/pairings', {}, bo.as)).body.id).toBe(waiting.id);
    await beat(server, mei, bo);
  }
  const { account } = (await server.post('/tokens', { username: mei.name, password: PASSWORD }))
    .body;
  expect(account.ratings.freestyle.games).toBe(3);
});

test('studies go to PostgreSQL and back, with their tokens, notes and main lines', async () => {
  const urls = [`file:${freshSqliteFile()}`, await freshDatabaseUrl(), `file:${freshSqliteFile()}`];
  let server = await serverOn(urls[0]);
  const study = await newStudy(server, { start: { black: ['a1'], toMove: 'white' } });
  await study.put('h8 h9', { comment: '梅 "\\ 🌸', labels: [{ point: 'g7', text: 'A' }] });
  await study.put('h8 i9', { main: true });
  const seen = async () => [
    await server.read('/studies'),
    await studyOn(server, study).node('h8'),
    (await server.get(`${study.path}/export`)).text,
  ];

  for (const step of [1, 2]) {
    const before = await seen();
    await server.stop();
    expect((await copy(urls[step - 1], urls[step])).code).toBe(0);
    server = await serverOn(urls[step]);
    expect(await seen()).toEqual(before);
    expect((await studyOn(server, study).put(`h8 b${step}`)).body.version).toBe(2 + step);
    const fresh = await newStudy(server);
    expect((await server.read('/studies')).studies[0].id).toBe(fresh.id);
  }
});

test('a tournament goes to PostgreSQL and back in the middle of a round, and is played on', async () => {
  const urls = [`file:${freshSqliteFile()}`, await freshDatabaseUrl(), `file:${freshSqliteFile()}`];
  let server = await serverOn(urls[0]);
  let tournament = await newTournament(server, 3);
  const seen = () => Promise.all(['', '/standings', '/rounds/1'].map((at) => tournament.read(at)));

  for (const step of [1, 2]) {
    const [board] = (await tournament.pair()).boards;
    const before = await seen();
    await server.stop();
    expect((await copy(urls[step - 1], urls[step])).stdout).toContain(`Copied ${step} tournaments`);
    server = await serverOn(urls[step]);
    tournament = tournamentOn(server, tournament);
    expect(await seen()).toEqual(before);
    await tournament.resign(board, 'player1');
    expect(await tournament.results(step)).toEqual(['0-1']);
    const fresh = await newTournament(server, 0);
    expect((await server.read('/tournaments')).tournaments[0].id).toBe(fresh.id);
  }
});

describe('the source is never written', () => {
  async function expectRefused(from, complaint) {
    const target = freshSqliteFile();
    expect(await copy(from, `file:${target}`)).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(new RegExp(`^gomoku: .*--from.*${complaint}.*\n$`)),
    });
    expect(readdirSync(dirname(target))).toEqual([]);
  }

  test('when its schema is misspelt or has no tables', async () => {
    const from = await freshDatabaseUrl();
    const schema = new URL(from).searchParams.get('schema');
    const sql = await sqlOn(from);
    await expectRefused(from, `no schema named ${schema}`);
    // This would fail if the copy had created the schema.
    await sql(`CREATE SCHEMA ${schema}`);
    await expectRefused(from, 'no tables of gomoku-server');
    expect(await sql('SELECT 1 FROM pg_tables WHERE schemaname = $1', schema)).toEqual([]);
  });

  test('so a read-only one can be copied', async () => {
    const from = await freshDatabaseUrl();
    const old = await serverOn(from);
    await old.create({ moves: ['h8'] });
    await old.stop();
    const readOnly = `${from}&options=-c%20default_transaction_read_only%3Don`;
    expect((await copy(readOnly, `file:${freshSqliteFile()}`)).stdout).toContain('Copied 1 games');
  });
});
