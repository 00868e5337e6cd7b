import { Play } from '../../../src/service/games/play';
import { unavailable } from '../../../src/store/database/connection';
import { GameStore } from '../../../src/store/games/game-store';
import { expectProblem } from '../../support/client';
import { eventually } from '../../support/eventually';
import { holdWrites, untilCalled } from '../../support/held-writes';
import { iso } from '../../support/manual-time';
import { TIMEOUT_GRACE_MS, startTestServer } from '../../support/server';

const SIX_WEEKS_MS = 42 * 24 * 3_600_000;
const WHITE_LOST = { winner: 'black', player: 'player1', reason: 'timeout', line: [] };

let server;

// A clock left running by one test would run out in another.
beforeEach(async () => {
  server = await startTestServer();
});

/** A game in which White's clock has just started. */
async function running(clock) {
  const game = await server.play((await server.create({ clock })).id, 'h8');
  return { id: game.id, deadline: game.clock.deadline };
}

/** From the list, which reads the database and does not wake the game. */
const stored = async (id) => (await server.read('/games')).games.find((game) => game.id === id);

const untilFlagged = (id, deadline) =>
  eventually(async () =>
    expect(await stored(id)).toMatchObject({ result: WHITE_LOST, updatedAt: deadline }),
  );

test('the clock waits for the first move, charges each turn, and survives a restart', async () => {
  const { id } = await server.create({ clock: { initialMs: 60_000, incrementMs: 2000 } });
  await server.passTime(SIX_WEEKS_MS);
  await server.play(id, 'h8');
  await server.passTime(5000);
  const game = await server.play(id, 'h9');
  const remainingMs = { player1: 60_000, player2: 57_000 };
  expect(game.clock).toEqual({
    initialMs: 60_000,
    incrementMs: 2000,
    perMoveMs: null,
    firstMoveMs: null,
    remainingMs,
    running: 'player1',
    runningSince: iso(server.time.now()),
    deadline: iso(server.time.now() + 60_000),
  });
  await server.passTime(5000);
  await server.restart();
  expect(await server.game(id)).toEqual(game);
  expect((await server.history(id))[1].remainingMs).toEqual(remainingMs);
});

test.each([500, 60_000, SIX_WEEKS_MS])('a flag %i ms away falls by itself', async (initialMs) => {
  const { id, deadline } = await running({ initialMs });
  expect(Math.max(...server.time.delays())).toBeLessThan(2 ** 31);
  await server.passTime(initialMs + TIMEOUT_GRACE_MS - 1);
  expect((await stored(id)).status).toBe('playing');
  await server.passTime(1);
  await untilFlagged(id, deadline);
  expect((await server.history(id))[1]).toEqual({
    version: 2,
    type: 'timeout',
    player: 'player2',
    at: deadline,
    remainingMs: { player1: initialMs, player2: 0 },
    result: WHITE_LOST,
  });
});

test('a fallen flag ends the stream', async () => {
  const { id } = await running({ perMoveMs: 500 });
  const stream = await server.stream(`/games/${id}/events`);
  server.time.advance(500 + TIMEOUT_GRACE_MS);
  expect((await stream.rest()).at(-1).events).toMatchObject([{ type: 'timeout' }]);
});

test('time runs while the server is down, and the next server drops the flags', async () => {
  const early = await running({ initialMs: 60_000 });
  const late = await running({ initialMs: 600_000 });
  await server.stop();
  server.time.advance(300_000);
  await server.start();
  await untilFlagged(early.id, early.deadline);
  expect((await stored(late.id)).status).toBe('playing');
  await server.passTime(400_000);
  await untilFlagged(late.id, late.deadline);
});

test('a late move is refused, and finds the game finished before any timer has rung', async () => {
  const { id, deadline } = await running({ initialMs: 60_000 });
  jest.spyOn(server.time, 'arrival').mockReturnValue(Date.parse(deadline));
  expectProblem(await server.post(`/games/${id}/moves`, { move: 'h9' }), 409, 'game_over');
  expect(await server.game(id)).toMatchObject({ moveCount: 1, result: WHITE_LOST });
});

test('a reader never sees a game in play after its deadline', async () => {
  const { id, deadline } = await running({ initialMs: 60_000 });
  jest.spyOn(server.time, 'arrival').mockReturnValue(Date.parse(deadline) + TIMEOUT_GRACE_MS);
  expect(await server.game(id)).toMatchObject({ result: WHITE_LOST, updatedAt: deadline });
});

test('a move that came in time stands, though it waited behind a slow write', async () => {
  const { id } = await running({ initialMs: 2000 });
  const writes = holdWrites();
  const arrivals = jest.spyOn(Play.prototype, 'act');
  const ahead = server.act(id, { type: 'offer_draw', player: 'black' });
  await writes.untilHeld();
  server.time.advance(1999);
  const inTime = server.play(id, 'h9');
  await untilCalled(arrivals, 2);
  server.time.advance(500);
  writes.release();
  await ahead;
  expect((await inTime).clock).toMatchObject({
    remainingMs: { player1: 2000, player2: 1 },
    deadline: iso(server.time.now() + 2000),
  });
  expect(await server.play(id, 'h10')).toMatchObject({ status: 'playing', version: 4 });
});

test('a move that sat unread during a stall beats the timer that rings after it', async () => {
  const { id, deadline } = await running({ perMoveMs: 500 });
  jest.spyOn(server.time, 'arrival').mockReturnValue(Date.parse(deadline) - 1);
  server.time.advance(600);
  expect(await server.play(id, 'h9')).toMatchObject({ status: 'playing', version: 2 });
});

test('a timeout that could not be written is tried again', async () => {
  const { id, deadline } = await running({ perMoveMs: 500 });
  const append = jest.spyOn(GameStore.prototype, 'append');
  append.mockRejectedValueOnce(unavailable(new Error('the disk is full')));
  server.time.advance(500 + TIMEOUT_GRACE_MS);
  await eventually(() => expect(server.logLines.join()).toContain('could not record a timeout'));
  await server.passTime(1000);
  await untilFlagged(id, deadline);
  expect(server.logLines.join()).not.toContain(id);
});
