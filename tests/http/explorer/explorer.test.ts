import { GAMES_PER_SLICE } from '../../../src/store/explorer/matches';
import {
  ADMIN,
  idsOf,
  newUser,
  startStaffedServer,
  useStaffedServer,
} from '../../support/accounts';
import { expectProblem } from '../../support/client';
import { allPages, countsOf, explore, likeGames, resigned } from '../../support/explorer';
import { inlineSearches } from '../../support/searches';

// Each test has a board size of its own, so they can share the server.
const server = useStaffedServer();

const nextMoves = async (query) =>
  (await explore(server, query)).moves.map(({ point, games }) => `${point}:${games}`);

test('an answer names the opening, and gives the next stones on the board that was asked about', async () => {
  await resigned(server, 'h8 h9 i9 g7', { rules: 'renju' });
  const won = { games: 1, black: 1, white: 0, draws: 0 };
  expect(await explore(server, 'rules=renju&moves=H8, h7,g07,')).toEqual({
    ...won,
    openingName: expect.objectContaining({ code: 'D4' }),
    moves: [{ point: 'i9', row: 7, col: 9, ...won }],
    pending: 0,
  });
  expect(await explore(server, 'moves=h8')).toMatchObject({ games: 0, moves: [] });
});

test('points that lead to one position share an entry, though the present one has no symmetry', async () => {
  // A quarter turn round e5 takes c6 to f7, f7 to g4 and g4 to d3, and the corners to each other.
  const stones = 'a1 e5 a9 f7 i1 g4 i9';
  for (const last of ['c6', 'd3']) await resigned(server, `${stones} ${last}`, { size: 9 });
  expect(await nextMoves(`size=9&moves=${stones.split(' ')}`)).toEqual([
    expect.stringMatching(/^(c6|d3):2$/),
  ]);
});

test('unfinished and aborted games do not count, nor do moves taken back or after a pass', async () => {
  const settings = { size: 13, takebacks: true };
  await server.create({ ...settings, moves: ['b3', 'c5'] });
  const aborted = await server.play((await server.create(settings)).id, 'b3');
  await server.act(aborted.id, { type: 'abort', player: 'black' });
  await server.create({ ...settings, moves: ['b3', 'c5', 'pass', 'd4', 'pass', 'pass'] });
  const { id } = await server.play((await server.create(settings)).id, 'b3 c5 d5');
  await server.act(id, { type: 'undo' });
  await server.play(id, 'd6');
  await server.act(id, { type: 'resign', player: 'black' });
  expect(countsOf(await explore(server, 'size=13&moves=b3,c5'))).toEqual([2, 0, 1, 1]);
  expect(await nextMoves('size=13&moves=b3,c5')).toEqual(['d6:1']);
  expect((await explore(server, 'size=13&moves=b3,c5,d5')).games).toBe(0);
});

test('the position after 30 moves has its next stone, and no later one can be asked about', async () => {
  const moves = Array.from({ length: 33 }, (_, n) => 'adgj'[n % 4] + (1 + (n >> 2) * 2));
  await resigned(server, moves.join(' '), { size: 19 });
  expect(await nextMoves(`size=19&moves=${moves.slice(0, 30)}`)).toEqual([`${moves[30]}:1`]);
  const reply = await server.get(`/explorer?size=19&moves=${moves.slice(0, 31)}`);
  expectProblem(reply, 400, 'invalid_request', { detail: expect.stringContaining('at most 30') });
});

test("a game with a computer's seat, like an unlisted one, is shown to its own account alone", async () => {
  inlineSearches();
  const [mei, bo] = [await newUser(server), await newUser(server)];
  const seats = { player1: { account: mei.name }, player2: { computer: { level: 1 } } };
  const { id } = await server.create({ size: 11, visibility: 'public', ...seats }, mei.as);
  await server.act(id, { type: 'resign' }, mei.as);
  const file = '(;SZ[11];B[bc])';
  const { imported } = (await server.post('/games/import?visibility=unlisted', file, mei.as)).body;
  expect(countsOf(await explore(server, 'size=11&mine=true', mei.as))).toEqual([2, 0, 1, 0]);
  const own = await server.get('/explorer/games?size=11&mine=true', mei.as);
  expect(idsOf(own.body.games)).toEqual([imported[0].id, id]);
  expect(own.headers['cache-control']).toBe('no-store');
  for (const [filter, headers] of [
    ['', mei.as],
    ['', ADMIN],
    [`account=${mei.name}`, {}],
    [`mine=true&account=${mei.name}`, bo.as],
    ['account=Nobody', {}],
  ]) {
    expect((await explore(server, `size=11&${filter}`, headers)).games).toBe(0);
    expect(await allPages(server, `size=11&${filter}`, headers)).toEqual([]);
  }
});

test('lists that are longer than a slice are walked whole', async () => {
  const own = await startStaffedServer();
  const count = GAMES_PER_SLICE + 1;
  await resigned(own, 'h8 h9', { player2: { name: 'Ann' } });
  await own.post('/games/import', likeGames(count, 'PB[Ann]'));
  await resigned(own, 'a1');
  await resigned(own, 'a1', { player1: { name: 'Ann' } });
  // On the empty board the player's list is the shorter one, and after h8 the position's.
  expect((await explore(own, 'player=Ann&color=black')).games).toBe(count + 1);
  expect((await explore(own, 'moves=h8&player=Ann&color=black')).moves).toMatchObject([
    { point: 'h9', games: count },
  ]);
  for (const moves of ['', 'h8'])
    expect(await allPages(own, `moves=${moves}&player=Ann&color=white`)).toHaveLength(1);
  expect(new Set(idsOf(await allPages(own, 'moves=h8&player=Ann'))).size).toBe(count + 1);
});

describe.each(['/explorer', '/explorer/games'])('%s refuses', (path) => {
  test.each([
    ['moves=h8,h9,H8', 422, 'occupied', { moveNumber: 3 }],
    ['moves=h8,p1', 422, 'out_of_bounds', { moveNumber: 2 }],
    ['moves=h8,pass', 400, 'invalid_request', {}],
    ['moves=h8&moves=h9', 400, 'invalid_request', {}],
    ['rules=renju&size=19', 400, 'invalid_request', {}],
    ['color=black', 400, 'invalid_request', { detail: expect.stringContaining('player') }],
    ['player=%00', 400, 'invalid_request', {}],
    ['cursor=abc', 400, 'invalid_request', {}],
    ['mine=true', 401, 'token_required', {}],
  ])('%s', async (query, status, code, more) => {
    expectProblem(await server.get(`${path}?${query}`), status, code, more);
  });
});
