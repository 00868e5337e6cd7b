/** What the server does by itself while the database can be read but not written, as on a full disk. */
import { Pool } from '../../../src/players/pool';
import { READ_WAIT_MS } from '../../../src/service/jobs/timeouts';
import { LONGEST_RETRY_MS } from '../../../src/service/jobs/write-retries';
import { unavailable } from '../../../src/store/database/connection';
import { ReviewStore } from '../../../src/store/analysis/review-store';
import { WriteQueue } from '../../../src/store/database/write-queue';
import { eventually } from '../../support/eventually';
import { holdWrites } from '../../support/held-writes';
import { inlineSearches } from '../../support/searches';
import { TIMEOUT_GRACE_MS, startTestServer } from '../../support/server';

let server;

beforeEach(async () => {
  inlineSearches();
  server = await startTestServer();
});

const fillDisk = () =>
  jest
    .spyOn(WriteQueue.prototype, 'submit')
    .mockRejectedValue(unavailable(new Error('the disk is full')));
const searchCount = (spy) => spy.mock.calls.filter(([, job]) => job !== 'warmUp').length;
const warnings = () => server.logLines.filter((line) => JSON.parse(line).level >= 40);
const timedGame = async () =>
  server.play((await server.create({ clock: { perMoveMs: 500 } })).id, 'h8');

async function passSeconds(count) {
  for (let second = 0; second < count; second++) await server.passTime(1000);
}

/** From the list, which reads the database and does not wake the games. */
const untilListed = (query, count) =>
  eventually(async () => {
    await server.passTime(LONGEST_RETRY_MS);
    expect((await server.read(`/games?${query}`)).games).toHaveLength(count);
  });

test('a game whose flag has fallen is read as it is stored, and ends once it can', async () => {
  const game = await timedGame();
  const stream = await server.stream(`/games/${game.id}/events`);
  const disk = fillDisk();
  await passSeconds(2);
  expect(await server.game(game.id)).toEqual(game);
  expect((await server.get(`/games/${game.id}/board.txt`)).status).toBe(200);
  expect((await (await server.stream(`/games/${game.id}/events`)).next()).game).toEqual(game);

  disk.mockRestore();
  await untilListed('status=finished', 1);
  expect((await stream.rest()).at(-1).events).toMatchObject([
    { type: 'timeout', at: game.clock.deadline },
  ]);
});

test('a read does not wait long for a timeout that the database is slow to take', async () => {
  const game = await timedGame();
  const writes = holdWrites();
  server.time.advance(500 + TIMEOUT_GRACE_MS);
  await writes.untilHeld();
  const reads = Promise.all([server.game(game.id), server.game(game.id)]);
  await server.time.untilTimers(READ_WAIT_MS, 2);
  server.time.advance(READ_WAIT_MS);
  expect(await reads).toEqual([game, game]);
});

test('overdue games are tried ever less often, and share one line in the log', async () => {
  const games = await Promise.all(Array.from({ length: 10 }, timedGame));
  for (const { id } of games) await server.stream(`/games/${id}/events`);
  const disk = fillDisk();
  await passSeconds(40);
  // The pauses are 0.5, 1, 2 and 4 seconds, and then 8 each.
  expect(disk.mock.calls.length).toBeGreaterThanOrEqual(3 * games.length);
  expect(disk.mock.calls.length).toBeLessThanOrEqual(9 * games.length);
  expect(warnings()).toEqual([expect.stringContaining('could not record a timeout')]);

  disk.mockRestore();
  await untilListed('status=finished', games.length);
});

test('refused moves log their cause once a minute', async () => {
  const { id } = await server.create();
  fillDisk();
  const refused = async () =>
    expect((await server.post(`/games/${id}/moves`, { move: 'h8' })).status).toBe(503);
  for (let count = 0; count < 5; count++) await refused();
  await server.passTime(60_000);
  await refused();
  expect(warnings().map((line) => JSON.parse(line).repeats)).toEqual([undefined, 4]);
});

test("the computer's turn is searched once, and stored when it can be", async () => {
  const searches = inlineSearches({ isHeld: true });
  const run = jest.spyOn(Pool.prototype, 'runAdmitted');
  const { body } = await server.post('/games?wait=false', { player1: { computer: { level: 1 } } });
  const search = await searches.next();
  const disk = fillDisk();
  search.finish();
  await passSeconds(20);
  expect((await server.game(body.id)).moves).toEqual([]);

  disk.mockRestore();
  await eventually(async () => {
    await server.passTime(LONGEST_RETRY_MS);
    expect((await server.game(body.id)).moves).toHaveLength(1);
  });
  expect(searchCount(run)).toBe(1);
});

test('a review is computed once, served meanwhile, and stored when it can be', async () => {
  const { id } = await server.create({ size: 5, moves: ['c3', 'pass', 'pass'] });
  const run = jest.spyOn(Pool.prototype, 'runAdmitted');
  const save = jest.spyOn(ReviewStore.prototype, 'save');
  const disk = fillDisk();
  const review = await server.read(`/games/${id}/review`);
  const searched = searchCount(run);
  expect(await server.read(`/games/${id}/review`)).toEqual(review);

  disk.mockRestore();
  await eventually(async () => {
    await server.passTime(LONGEST_RETRY_MS);
    await save.mock.results.at(-1).value;
  });
  await server.restart();
  expect([await server.read(`/games/${id}/review`), searchCount(run)]).toEqual([review, searched]);
});
