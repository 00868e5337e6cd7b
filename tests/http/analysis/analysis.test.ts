import { request } from 'node:http';
import { OPENINGS, PROTOCOLS } from '../../../src/game/openings/protocols';
import { Pool, QUEUE_LIMITS, THREADS_PER_LANE } from '../../../src/players/pool';
import { MAX_SEARCH_MS } from '../../../src/service/published';
import { allPoints } from '../../rules/positions';
import { makePoint } from '../../../src/rules/point';
import { expectProblem } from '../../support/client';
import { eventually } from '../../support/eventually';
import { inlineSearches } from '../../support/searches';
import { startTestServer, useServer } from '../../support/server';

const server = useServer();
const words = (text) => text.split(' ');

let searches;
beforeEach(() => {
  searches = inlineSearches();
});

async function analysed(body) {
  const reply = await server.post('/analysis', { timeMs: 1, ...body });
  expect(reply.status).toBe(200);
  return reply.body;
}

/** The search of a decided position ends by itself, so the limit plays no part. */
const solved = (body) => analysed({ timeMs: MAX_SEARCH_MS, ...body });

describe('POST /analysis', () => {
  test('gives as many lines as are asked for, with no certainty in an open position', async () => {
    const { lines, forcedWin } = await analysed({ moves: ['H8', ' h9'], lines: 3 });
    expect([new Set(lines.map(({ point }) => point)).size, forcedWin]).toEqual([3, null]);
    for (const { point, row, col, variation, winProbability } of lines) {
      expect([makePoint({ row, col }, 15), variation[0]]).toEqual([point, point]);
      expect(winProbability * (1 - winProbability)).toBeGreaterThan(0);
    }
  });

  test('takes an empty board of any size', async () => {
    expect((await analysed({ size: 9 })).lines).toMatchObject([{ point: 'e5' }]);
  });

  test.each([
    ['black', 'to move', 'g8 a1 h8 o1 i8 a15'],
    ['black', 'waiting', 'g8 a1 h8 o1 i8 a15 j8'],
    ['white', 'to move', 'a1 g8 o1 h8 a15 i8 o15'],
    ['white', 'waiting', 'a1 g8 o1 h8 a15 i8 o15 j8'],
  ])("proves a win for %s, %s, and gives Black's chance", async (color, _, text) => {
    const moves = words(text);
    const { lines, forcedWin } = await solved({ moves });
    expect([forcedWin.color, lines[0].winProbability]).toEqual([color, Number(color === 'black')]);
    const { result } = await server.create({ moves: [...moves, ...forcedWin.line] });
    expect(result).toMatchObject({ winner: color, reason: 'five' });
  });

  test('proves no loss for a side that can draw by a second pass', async () => {
    const moves = words('g8 a1 h8 o1 i8 a15 j8 o15 pass');
    expect((await solved({ moves })).forcedWin).toBeNull();
  });

  test.each([
    ['black', 'e1'],
    ['white', 'e5'],
  ])('takes stones in any number, with %s to move', async (toMove, five) => {
    const stones = { black: words('a1 b1 c1 d1'), white: words('a5 b5 c5 d5 h8 o15 o1') };
    expect((await solved({ ...stones, toMove })).forcedWin).toEqual({
      color: toMove,
      line: [five],
    });
  });

  const sides = (black, white = 'o15') => ({
    black: words(black),
    white: words(white),
    toMove: 'black',
  });
  const fullBoard = { size: 5, black: [], white: [], toMove: 'white' };
  for (const point of allPoints(5))
    fullBoard[(point.col + 2 * point.row) % 4 < 2 ? 'black' : 'white'].push(makePoint(point, 5));

  test.each([
    ['an unknown field', { depth: 3 }, 400, 'invalid_request'],
    ['too many lines', { lines: 11 }, 400, 'invalid_request'],
    ['too much time', { timeMs: MAX_SEARCH_MS + 1 }, 400, 'invalid_request'],
    ['moves and stones', { moves: [], ...sides('h8') }, 400, 'invalid_request'],
    ['stones without toMove', { black: ['h8'] }, 400, 'invalid_request'],
    ['a pass as a stone', sides('pass'), 400, 'invalid_request'],
    ['Renju moves on another size', { rules: 'renju', size: 19 }, 400, 'invalid_request'],
    [
      'Renju stones on another size',
      { rules: 'renju', size: 19, ...sides('h8') },
      400,
      'invalid_request',
    ],
    ['a move twice', { moves: words('h8 h8') }, 422, 'occupied'],
    ['a stone of both colours', sides('h8', 'h8'), 422, 'occupied'],
    ['a move off the board', { moves: ['p1'] }, 422, 'out_of_bounds'],
    ['a stone off the board', sides('a16'), 422, 'out_of_bounds'],
    [
      'a forbidden move',
      { rules: 'renju', moves: words('g8 a1 i8 o1 h7 a15 h9 o15 h8') },
      422,
      'forbidden_move',
    ],
    [
      "Black's overline in Renju",
      { rules: 'renju', ...sides('a1 b1 c1 d1 e1 f1') },
      422,
      'forbidden_move',
    ],
    ['an early pass in Renju', { rules: 'renju', moves: ['pass'] }, 409, 'action_not_allowed'],
    ['moves that end in a five', { moves: words('a1 a2 b1 b2 c1 c2 d1 d2 e1') }, 409, 'game_over'],
    ['two passes', { moves: words('pass pass') }, 409, 'game_over'],
    ['stones with a five', sides('h8', 'a1 b1 c1 d1 e1'), 409, 'game_over'],
    ['a full board', fullBoard, 409, 'game_over'],
  ])('refuses %s', async (_, body, status, code) => {
    expectProblem(await server.post('/analysis', body), status, code);
  });

  test('takes a six where it wins nothing', () =>
    analysed({ rules: 'standard', ...sides('a1 b1 c1 d1 e1 f1') }));

  test('is cancelled by hanging up', async () => {
    searches.isHeld = true;
    const call = request(`${server.url}/analysis`, { method: 'POST' }).on('error', () => {});
    call.end();
    const job = await searches.next();
    expect(job.isCancelled()).toBe(false);
    call.destroy();
    await eventually(() => expect(job.isCancelled()).toBe(true));
  });

  test('gives 503 while the queue is full', async () => {
    jest.spyOn(Pool.prototype, 'load').mockReturnValue(THREADS_PER_LANE + QUEUE_LIMITS.background);
    const reply = await server.post('/analysis');
    expectProblem(reply, 503, 'unavailable');
    expect(reply.headers['retry-after']).toBe('1');
  });
});

describe('GET /games/:id/hint', () => {
  const hint = (id, query = 'timeMs=1') => server.get(`/games/${id}/hint?${query}`);

  test("analyses the game's position by its rules, and changes nothing", async () => {
    const moves = words('a1 a5 b1 b5 c1 c5 e1 d5 f1 o15');
    for (const [rules, point] of [
      ['freestyle', 'd1'],
      ['standard', 'e5'],
    ]) {
      const game = await server.create({ rules, moves });
      expect((await hint(game.id)).body.lines).toMatchObject([{ point }]);
      expect(await server.game(game.id)).toEqual(game);
    }
  });

  test("keeps to an opening's zone and offers", async () => {
    const { id } = await server.create({ rules: 'renju', opening: 'rif' });
    const hinted = async () =>
      (await hint(id, 'timeMs=1&lines=10')).body.lines.map(({ point }) => point).sort();
    await server.play(id, 'h8');
    expect(await hinted()).toEqual(words('g7 g8 g9 h7 h9 i7 i8 i9'));
    await server.play(id, 'h9 i9');
    await server.act(id, { type: 'choose_color', color: 'white' });
    await server.play(id, 'g7');
    await server.act(id, { type: 'offer', points: ['a1', 'o2'] });
    expect(await hinted()).toEqual(['a1', 'o2']);
  });

  test('advises the first line in ordinary play', async () => {
    const { id } = await server.create({ moves: words('h8 i9') });
    const { advice, lines } = (await hint(id)).body;
    expect(advice).toEqual({ move: lines[0].point });
  });

  test.each(OPENINGS)('gives advice that is accepted at every step of %s', async (opening) => {
    let game = await server.create({ rules: PROTOCOLS[opening].rules[0], opening });
    while (game.moves.length < 6) {
      const { advice, lines } = (await hint(game.id, 'timeMs=1&lines=2')).body;
      if (advice.type !== 'choose_color' && advice.type !== 'declare')
        expect(advice.points ?? [advice.move ?? advice.point]).toContain(lines[0].point);
      const reply = await server.post(
        `/games/${game.id}/${advice.type ? 'actions' : 'moves'}`,
        advice,
      );
      expect(reply.status).toBeLessThan(300);
      game = reply.body;
    }
  });

  test('analyses an earlier position without advice, also in a finished token game', async () => {
    const moves = words('a1 a2 b1 b2 c1 c2 d1 d2 e1');
    const { id } = await server.create({ access: 'tokens', moves });
    expect((await hint(id, 'timeMs=1&move=8')).body).toMatchObject({
      advice: null,
      forcedWin: { color: 'black', line: ['e1'] },
    });
    expect((await hint(id, 'timeMs=1&move=0')).body.lines).toMatchObject([{ point: 'h8' }]);
    const [decided, beyond] = [await hint(id, 'move=9'), await hint(id, 'move=10')];
    expectProblem(decided, 409, 'game_over');
    expectProblem(beyond, 404, 'not_found');
    expect([decided.body, beyond.body]).toMatchObject([
      { kind: 'position_decided' },
      { kind: 'position', limit: 9 },
    ]);
  });

  test('is refused between two people with tokens, but not against the computer', async () => {
    const people = await server.create({ access: 'tokens' });
    expectProblem(await hint(people.id), 403, 'not_permitted');
    expect((await hint(people.id, 'move=0')).body.kind).toBe('hint_in_token_game');
    const practice = await server.create({ access: 'tokens', player2: { computer: {} } });
    expect((await hint(practice.id)).status).toBe(200);
  });

  test('is refused for a bad query, an unknown game and a finished one', async () => {
    const { id } = await server.create();
    expectProblem(await hint(id, 'lines=0'), 400, 'invalid_request');
    expectProblem(await hint(id, 'depth=3'), 400, 'invalid_request');
    expectProblem(await hint('none'), 404, 'game_not_found');
    await server.act(id, { type: 'abort' });
    expectProblem(await hint(id), 409, 'game_over');
  });
});

test('both need the API key, where there is one', async () => {
  const guarded = await startTestServer({ API_KEY: 'key' });
  const key = { 'X-API-Key': 'key' };
  const path = `/games/${(await guarded.create({}, key)).id}/hint?timeMs=1`;
  expectProblem(await guarded.post('/analysis'), 401, 'token_required');
  expectProblem(await guarded.get(path, { 'X-API-Key': 'wrong' }), 401, 'invalid_token');
  expect((await guarded.post('/analysis', { timeMs: 1 }, key)).status).toBe(200);
  await guarded.read(path, key);
});
