import { CLOCK, newUsers, RATED, startedGame, useStaffedServer } from '../../support/accounts';
import { expectProblem } from '../../support/client';
import { eventually } from '../../support/eventually';
import { iso } from '../../support/manual-time';
import { TIMEOUT_GRACE_MS } from '../../support/server';

const server = useStaffedServer();
const waiting = (settings) => server.create({ player2: { vacant: true }, ...settings });

async function expectSameAfterImport(id) {
  const { text } = await server.get(`/games/${id}/export?format=json`);
  const [entry] = (await server.post('/games/import', text)).body.imported;
  expect(await server.history(entry.id)).toEqual(await server.history(id));
}

test('a game that nobody joins expires with no request, also across a restart', async () => {
  const { id, expiresAt } = await waiting({ expiresInMs: 60_000, player1: { name: 'Alone' } });
  const taken = await waiting({ expiresInMs: 60_000 });
  await server.post(`/games/${taken.id}/join`);
  await server.restart();
  await server.passTime(60_000 + TIMEOUT_GRACE_MS);
  await eventually(async () =>
    expect((await server.read('/games?player=Alone')).games).toMatchObject([
      { result: { reason: 'aborted' } },
    ]),
  );
  expect(await server.history(id)).toMatchObject([
    { type: 'expire', player: 'player2', at: expiresAt },
  ]);
  expect((await server.game(taken.id)).status).toBe('playing');
  await expectSameAfterImport(id);
});

test('a join at the moment of expiry is too late', async () => {
  const { id } = await waiting({ expiresInMs: 100_000 });
  server.time.advance(100_000);
  expectProblem(await server.post(`/games/${id}/join`), 409, 'game_over');
});

test('the first move is due from when both seats are taken, and costs no clock time', async () => {
  const clock = { ...CLOCK, firstMoveMs: 10_000 };
  const idle = await waiting({ clock });
  server.time.advance(50_000);
  const joined = (await server.post(`/games/${idle.id}/join`)).body;
  expect([idle.clock.deadline, joined.clock.deadline]).toEqual([
    null,
    iso(server.time.now() + 10_000),
  ]);
  const [prompt, late] = [await server.create({ clock }), await server.create({ clock })];
  server.time.advance(9999);
  expect((await server.play(prompt.id, 'h8')).clock).toMatchObject({
    remainingMs: { player1: CLOCK.initialMs },
    deadline: iso(server.time.now() + CLOCK.initialMs),
  });
  server.time.advance(1);
  expectProblem(await server.post(`/games/${late.id}/moves`, { move: 'h8' }), 409, 'game_over');
  server.time.advance(TIMEOUT_GRACE_MS);
  expect(await server.game(idle.id)).toMatchObject({
    result: { reason: 'aborted' },
    clock: { deadline: null },
  });
  await expectSameAfterImport(idle.id);
});

test("a rated game's first move has the time that its clock allows for one", async () => {
  const [mei, bo] = await newUsers(server, 2);
  for (const [clock, firstMoveMs] of [
    [CLOCK, 600_000],
    [{ ...CLOCK, perMoveMs: 90_000 }, 90_000],
  ])
    expect((await startedGame(server, mei, bo, { ...RATED, clock })).clock).toMatchObject({
      firstMoveMs,
      deadline: iso(server.time.now() + firstMoveMs),
    });
});
