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
