import { DELETION_SWEEP_MS } from '../../../src/service/accounts/deletions';
import { Play } from '../../../src/service/games/play';
import {
  ADMIN,
  beat,
  challenge,
  idsOf,
  newUser,
  newUsers,
  RATED,
  startedGame,
  startStaffedServer,
} from '../../support/accounts';
import { expectProblem } from '../../support/client';
import { eventually } from '../../support/eventually';

afterEach(() => jest.restoreAllMocks());

test('a deleted account ends its games, leaves the leaderboard, and keeps its name', async () => {
  const server = await startStaffedServer();
  const [mei, bo] = [await newUser(server, { externalId: 'mei' }), await newUser(server)];
  const finished = await beat(server, mei, bo);
  const offered = await challenge(server, bo, mei);
  const underWay = await startedGame(server, mei, bo, RATED);
  await server.play(underWay.id, 'h8', mei.as);
  await server.play(underWay.id, 'h9', bo.as);
  expect((await server.delete('/account', mei.as)).status).toBe(204);

  expect((await server.game(offered.id)).result.reason).toBe('aborted');
  expect((await server.read(`/games/${underWay.id}/ratings`)).player2).toEqual({
    before: 1338,
    after: 1567,
  });
  expect(idsOf((await server.read(`/games?account=${mei.name}`)).games)).toEqual([
    underWay.id,
    finished.id,
  ]);
  expect((await server.read('/leaderboard?provisional=true')).accounts).toMatchObject([
    { rank: 1, username: bo.name },
  ]);
  expectProblem(await server.get('/account', mei.as), 401, 'invalid_token');
  for (const reply of [
    await server.get(`/accounts/${mei.name}`),
    await server.post(`/accounts/${mei.name}/tokens`, {}, ADMIN),
    await server.post(`/games/${finished.id}/rematch`, {}, bo.as),
  ])
    expectProblem(reply, 404, 'account_not_found');
  expectProblem(
    await server.post('/accounts', { username: mei.name, externalId: 'mei' }, ADMIN),
    409,
    'username_taken',
  );
});

test('its games are ended by the next server if this one could not', async () => {
  const server = await startStaffedServer();
  const [mei, bo] = await newUsers(server, 2);
  const { id } = await startedGame(server, mei, bo);
  jest.spyOn(Play.prototype, 'act').mockRejectedValueOnce(new Error('the server dies here'));
  expect((await server.delete(`/accounts/${mei.name}`, ADMIN)).status).toBe(204);
  expect((await server.game(id)).status).toBe('playing');
  await server.stop();
  server.time.advance(DELETION_SWEEP_MS);
  await server.start();
  await eventually(async () => expect((await server.game(id)).status).toBe('finished'));
});
