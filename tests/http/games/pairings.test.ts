import { PAIRING_EXPIRES_IN_MS } from '../../../src/service/games/pairings';
import { beat, idsOf, newUser, newUsers, startStaffedServer } from '../../support/accounts';
import { expectProblem } from '../../support/client';

let server;
beforeEach(async () => {
  server = await startStaffedServer();
});

const ask = async ({ as }, body = {}) => (await server.post('/pairings', body, as)).body;

test("the longest wait is taken among those who are in each other's range", async () => {
  const [strong, weak, picky, other, first, second] = await newUsers(server, 6);
  await beat(server, strong, weak);
  const waiting = [
    await ask(await newUser(server, { bot: true })),
    await ask(other, { size: 13 }),
    await ask(picky, { ratingRange: [1900, 2000] }),
    await ask(strong, { ratingRange: [1400, 1600] }),
    await ask(weak),
  ];
  expect(waiting.map(({ status }) => status)).toEqual(Array(5).fill('waiting'));
  expect(await ask(weak)).toEqual(waiting[4]);
  expect(idsOf([await ask(first), await ask(second)])).toEqual(idsOf(waiting.slice(3)));
});

test('a game that was withdrawn or has expired is passed over', async () => {
  const [mei, bo] = await newUsers(server, 2);
  const withdrawn = await server.act((await ask(mei)).id, { type: 'abort' }, mei.as);
  const expired = await ask(mei);
  server.time.advance(PAIRING_EXPIRES_IN_MS);
  const fresh = await ask(mei);
  expect(new Set(idsOf([withdrawn, expired, fresh])).size).toBe(3);
  await server.restart();
  expect(await ask(bo)).toMatchObject({ id: fresh.id, status: 'playing', paired: true });
});

test('twenty accounts that ask at once get ten games, with seats drawn by lot', async () => {
  const users = await newUsers(server, 20);
  const games = await Promise.all(users.map((user) => ask(user)));
  expect(new Set(idsOf(games)).size).toBe(10);
  for (const [n, { players, seat }] of games.entries())
    expect(players[seat].account).toBe(users[n].name);
  const alone = await Promise.all(
    Array.from({ length: 40 }, (_, n) => ask(users[0], { clock: { initialMs: 1000 + n } })),
  );
  expect(new Set(alone.map(({ seat }) => seat)).size).toBe(2);
});

test('a repeat with the same key gives the same game, to both players, after it has started', async () => {
  const users = await newUsers(server, 2);
  const askOnce = ({ as }, body = {}) =>
    server.post('/pairings', body, { ...as, 'Idempotency-Key': 'one' });
  const first = [(await askOnce(users[0])).body, (await askOnce(users[1])).body];
  await server.restart();
  for (const [n, user] of users.entries()) {
    expect(await askOnce(user)).toMatchObject({
      headers: { 'idempotent-replayed': 'true' },
      body: { id: first[0].id, status: 'playing', seat: first[n].seat },
    });
    expectProblem(await askOnce(user, { size: 9 }), 422, 'idempotency_key_reused');
  }
  expect((await ask(users[0])).status).toBe('waiting');
});

test('settings that no game may have are refused', async () => {
  const { as } = await newUser(server);
  for (const body of [{ rated: true }, { opening: 'rif' }, { takebacks: true }])
    expectProblem(await server.post('/pairings', body, as), 400, 'invalid_request');
});
