import { Pool } from '../../../src/players/pool';
import { MAX_QUEUED_REVIEWS } from '../../../src/service/analysis/reviews';
import { LONGEST_WAIT_MS } from '../../../src/service/games/queries';
import { expectProblem } from '../../support/client';
import { inlineSearches } from '../../support/searches';
import { startTestServer, useServer } from '../../support/server';

const server = useServer();

let searches;
beforeEach(() => {
  searches = inlineSearches();
});

/** A board this small is searched in no time. */
async function finished(client = server, headers = {}) {
  const { id } = await client.create({ size: 5, moves: ['c3', 'pass', 'pass'] }, headers);
  return `/games/${id}/review`;
}

async function finishSteps(count) {
  for (let step = 0; step < count; step++) (await searches.next()).finish();
}

test('only a finished game is reviewed', async () => {
  expectProblem(
    await server.get(`/games/${(await server.create()).id}/review`),
    409,
    'game_not_finished',
  );
  expectProblem(await server.get('/games/nothing/review.svg'), 404, 'game_not_found');
});

test('a review has each move, and a chart', async () => {
  const path = await finished();
  const { moves } = await server.read(path);
  expect(moves.map(({ number, color, point }) => `${number} ${color} ${point}`)).toEqual([
    '1 black c3',
    '2 white pass',
    '3 black pass',
  ]);
  const chart = await server.get(`${path}.svg`);
  expect([chart.status, chart.text.slice(0, 4)]).toEqual([200, '<svg']);
});

test('a game without moves has an empty review', async () => {
  const { id } = await server.create();
  await server.act(id, { type: 'abort' });
  expect(await server.read(`/games/${id}/review`)).toEqual({
    moves: [],
    accuracy: { black: 100, white: 100 },
    turningPoint: null,
  });
});

test('after the longest wait comes 202, and those who ask meanwhile share the work', async () => {
  searches.isHeld = true;
  const path = await finished();
  const waiting = [server.get(path), server.get(`${path}.svg`)];
  await server.time.untilTimers(LONGEST_WAIT_MS, 2);
  await finishSteps(1);
  const second = await searches.next();
  server.time.advance(LONGEST_WAIT_MS);
  for (const reply of await Promise.all(waiting))
    expect(reply).toMatchObject({
      status: 202,
      headers: { 'retry-after': '1' },
      body: { progress: 0.33 },
    });
  expect(await server.get(`${path}?wait=false`, { Accept: 'text/plain' })).toMatchObject({
    status: 202,
    headers: { 'retry-after': '1', 'content-type': 'text/plain; charset=utf-8' },
    text: 'The review is 33% done. Ask again.\n',
  });

  second.finish();
  await finishSteps(1);
  expect((await server.read(path)).moves).toHaveLength(3);
});

test('a review whose thread dies is not stored, and can be asked for again', async () => {
  searches.isHeld = true;
  const path = await finished();
  const reply = server.get(path);
  (await searches.next()).crash();
  expect((await reply).status).toBeGreaterThanOrEqual(500);
  searches.isHeld = false;
  expect((await server.get(path)).status).toBe(200);
});

test('the queue of reviews has a limit', async () => {
  searches.isHeld = true;
  const busy = await startTestServer();
  const waiting = [];
  for (let count = 0; count < MAX_QUEUED_REVIEWS; count++)
    waiting.push(busy.get(await finished(busy)));
  await busy.time.untilTimers(LONGEST_WAIT_MS, MAX_QUEUED_REVIEWS);
  expectProblem(await busy.get(await finished(busy)), 503, 'unavailable');
  busy.time.advance(LONGEST_WAIT_MS);
  await Promise.all(waiting);
});

test('starting a review needs the API key; reading a stored one needs neither key nor engine', async () => {
  const key = { 'X-API-Key': 'a-key-that-is-long-enough' };
  const guarded = await startTestServer({ API_KEY: key['X-API-Key'] });
  const path = await finished(guarded, key);
  expect((await guarded.get(path)).status).toBe(401);
  const review = await guarded.read(path, key);

  await guarded.restart();
  searches.isHeld = true;
  expect(await guarded.read(path)).toEqual(review);
});

test('the export with the review waits for it as the review does, and needs the key to start it', async () => {
  const key = { 'X-API-Key': 'a-key-that-is-long-enough' };
  const guarded = await startTestServer({ API_KEY: key['X-API-Key'] });
  const path = (await finished(guarded, key)).replace(/review$/, 'export');
  expect((await guarded.get(path)).status).toBe(200);
  expectProblem(await guarded.get(`${path}?review=true`), 401, 'token_required');
  expect((await guarded.get(`${path}?review=true&wait=false`, key)).status).toBe(202);
  const { text } = await guarded.get(`${path}?review=true`, key);
  expect(text).toContain('C[Accuracy: ');
  expect((await guarded.get(`${path}?review=true`)).text).toBe(text);
});

test('only SGF holds a review, and only of a finished game', async () => {
  const path = `/games/${(await server.create()).id}/export?review=true`;
  expectProblem(await server.get(path), 409, 'game_not_finished');
  expectProblem(await server.get(`${path}&format=psq`), 400, 'invalid_request');
});

describe('a game with a missed and an allowed win', () => {
  const moves = 'd4 a1 e4 a2 c4 a3 g7 a4 a5 g1 b4 a7 f4'.split(' ');
  const played = async () =>
    (await server.create({ size: 7, moves, player1: { name: 'Ann\u202e]' } })).id;

  // Tactics this plain need few nodes.
  beforeEach(() => {
    const { runAdmitted } = Pool.prototype;
    jest.spyOn(Pool.prototype, 'runAdmitted').mockImplementation(function (
      lane,
      name,
      job,
      ...rest
    ) {
      return runAdmitted.call(this, lane, name, { ...job, nodes: 500 }, ...rest);
    });
  });

  test('is told in text, one line a move', async () => {
    const path = `/games/${await played()}/review`;
    const review = await server.read(path);
    const { text, headers } = await server.get(path, { Accept: 'text/plain' });
    const lines = text.split('\n').filter((line) => /^ +\d+\. /.test(line));
    expect([headers['content-type'], lines.length]).toEqual(['text/plain; charset=utf-8', 13]);
    expect(headers.vary).toContain('Accept');
    expect(lines[6]).toMatch(/^ {2}7\. Black g7 +[\d.]+% {2}\w+ /);
    expect(lines[5]).toContain(`Better: ${review.moves[5].variation.join(' ')}.`);
    expect(lines[5]).toContain(
      `Black can now force a win: ${review.moves[5].allowedWin.join(' ')}.`,
    );
    expect(lines[6]).toContain(`Missed a win: ${review.moves[6].missedWin.join(' ')}.`);
    expect(text).toContain(`Turning point: move ${review.turningPoint}, White`);
    expect(text).not.toContain('\u202e');
  });

  test('is exported with its variations, and read back as the same game', async () => {
    const id = await played();
    const { text } = await server.get(`/games/${id}/export?review=true`);
    expect(text).toMatch(/\(;B\[ga\]C\[[^\]]*Missed a win/);
    expect(text).toMatch(/\(;B\[[bf]d\]C\[Black wins by force\.\];W\[[bf]d\];B\[[ag]d\]\)/);
    const [copy] = (await server.post('/games/import', Buffer.from(text))).body.imported;
    const { moves: read, result } = await server.game(copy.id);
    expect([read.map(({ point }) => point), result.winner]).toEqual([moves, 'black']);
  });
});
