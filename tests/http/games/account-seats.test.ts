import {
  ADMIN,
  beat,
  challenge,
  CLOCK,
  idsOf,
  newUsers,
  RATED,
  startedGame,
  useStaffedServer,
} from '../../support/accounts';
import { bearer, expectProblem } from '../../support/client';

const server = useStaffedServer();
const KEY = { 'Idempotency-Key': 'k'.repeat(32) };
const join = (id, headers) => server.post(`/games/${id}/join`, {}, headers);
const isListed = async (id) => idsOf((await server.read('/games')).games).includes(id);

let mei, bo, cy;
beforeEach(async () => {
  [mei, bo, cy] = await newUsers(server, 3);
});

const offer = (settings, headers = mei.as) =>
  server.post(
    '/games',
    { player1: { account: mei.name }, player2: { vacant: true }, ...settings },
    headers,
  );

test("an account's token plays its seat, beside a guest's token, also after a restart", async () => {
  const { id, tokens } = (await offer()).body;
  expect(tokens).toEqual({});
  expectProblem(await join(id, mei.as), 409, 'action_not_allowed', { kind: 'own_game' });
  const guest = bearer((await join(id, bearer('meant-for-a-gateway'))).body.token);
  await server.restart();
  expectProblem(
    await server.post(`/games/${id}/moves`, { move: 'h8' }, bo.as),
    403,
    'not_permitted',
  );
  await server.play(id, 'h8', mei.as);
  expect((await server.play(id, 'h9', guest)).players).toMatchObject({
    player1: { name: mei.name, account: mei.name },
    player2: { account: null },
  });
});

test('a challenge is for its account alone, and is listed only once it starts', async () => {
  const { id, allowedActions } = await challenge(server, mei, { name: bo.name.toUpperCase() });
  expect([allowedActions, await isListed(id)]).toEqual([
    { player1: ['abort'], player2: ['abort'] },
    false,
  ]);
  for (const headers of [cy.as, {}, bearer('guess')])
    expectProblem(await join(id, headers), 403, 'not_permitted', { kind: 'seat_reserved' });
  const joined = await join(id, { ...bo.as, ...KEY });
  expect(joined.body).toMatchObject({
    seat: 'player2',
    expiresAt: null,
    players: { player2: { name: bo.name } },
  });
  expect([joined.body.token, await isListed(id)]).toEqual([undefined, true]);
  expect((await join(id, { ...bo.as, ...KEY })).body).toEqual(joined.body);
  expectProblem(await join(id, { ...cy.as, ...KEY }), 409, 'action_not_allowed');

  const declined = await server.act(
    (await challenge(server, mei, bo)).id,
    { type: 'abort' },
    bo.as,
  );
  expect([declined.result.reason, await isListed(declined.id)]).toEqual(['aborted', false]);
});

test("one account's Idempotency-Key does not give its game to another", async () => {
  const { id } = (await offer({ visibility: 'unlisted' }, { ...mei.as, ...KEY })).body;
  expect((await offer({ visibility: 'unlisted' }, { ...mei.as, ...KEY })).body.id).toBe(id);
  expect((await offer({ visibility: 'unlisted' }, { ...bo.as, ...KEY })).status).toBe(400);
  expect((await offer({ visibility: 'unlisted' }, KEY)).status).toBe(401);
});

test('seats and settings that do not go together are refused, and make no game', async () => {
  for (const [settings, status] of [
    [{ player2: { account: mei.name } }, 400],
    [{ player1: { account: bo.name } }, 400],
    [{ player1: { account: mei.name, vacant: true } }, 400],
    [{ player1: { account: mei.name, name: 'Other' } }, 400],
    [{ player1: { account: bo.name }, player2: { account: cy.name } }, 403],
    [{ player2: { account: 'Nobody' } }, 404],
    [{ player2: {}, access: 'open' }, 400],
    [{ ratingRange: [1600, 1400] }, 400],
    [{ ratingRange: [1600] }, 400],
    [{ rated: true }, 400],
    ...[
      { size: 13 },
      { takebacks: true },
      { moves: ['h8'] },
      { player2: {} },
      { player1: { vacant: true } },
    ].map((fault) => [{ ...RATED, ...fault }, 400]),
  ])
    expect([settings, (await offer(settings)).status]).toEqual([settings, status]);
  for (const { as } of [mei, bo])
    expect((await server.read('/account/games', as)).games).toEqual([]);
});

test('a range admits the ratings within it as they are shown, in its rule set', async () => {
  await beat(server, bo, cy);
  const { id } = (await offer({ ratingRange: [1500, 1662] })).body;
  expectProblem(await join(id), 401, 'token_required');
  expectProblem(await join(id, cy.as), 403, 'not_permitted', { kind: 'outside_rating_range' });
  expect((await join(id, bo.as)).status).toBe(201);
  const renju = (await offer({ rules: 'renju', ratingRange: [1500, 1500] })).body;
  expect((await join(renju.id, cy.as)).status).toBe(201);
});

test('a rated opening cannot be aborted once it has a stone', async () => {
  const { id } = await startedGame(server, mei, bo, { ...RATED, opening: 'swap2' });
  expect((await server.play(id, 'h8', mei.as)).allowedActions.player2).not.toContain('abort');
  expectProblem(
    await server.post(`/games/${id}/actions`, { type: 'abort' }, bo.as),
    409,
    'action_not_allowed',
  );
});

test('an import keeps names only', async () => {
  const { id } = await beat(server, mei, bo, { clock: { ...CLOCK, firstMoveMs: 5000 } });
  const rematch = (await server.post(`/games/${id}/rematch`, {}, mei.as)).body;
  await join(rematch.id, bo.as);
  await server.act(rematch.id, { type: 'resign' }, bo.as);
  const { text } = await server.get(`/games/${rematch.id}/export?format=json`);
  const [entry] = (await server.post('/games/import', text, ADMIN)).body.imported;
  expect(await server.game(entry.id)).toMatchObject({
    rated: false,
    rematchOf: null,
    players: {
      player1: { name: bo.name, account: null },
      player2: { name: mei.name, account: null },
    },
  });
  expect(await server.read(`/games/${entry.id}/ratings`)).toEqual({ player1: null, player2: null });
  expectProblem(await server.post(`/games/${entry.id}/rematch`), 409, 'action_not_allowed');
});
