import { OFFER_EXPIRES_IN_MS } from '../../../src/game/rematch';
import { LONGEST_WAIT_MS } from '../../../src/service/games/queries';
import { GameStore } from '../../../src/store/games/game-store';
import {
  ADMIN,
  beat,
  idsOf,
  newUsers,
  startStaffedServer,
  useStaffedServer,
} from '../../support/accounts';
import { bearer, expectProblem } from '../../support/client';
import { inlineSearches } from '../../support/searches';
import { TIMEOUT_GRACE_MS } from '../../support/server';

const server = useStaffedServer();
const rematch = (id, headers, client = server) => client.post(`/games/${id}/rematch`, {}, headers);

async function finishedByGuests(settings = {}) {
  const players = { player1: { name: 'Mei' }, player2: { name: 'Bo' } };
  const { id, tokens } = await server.create({ access: 'tokens', ...players, ...settings });
  const [mei, bo] = [bearer(tokens.player1), bearer(tokens.player2)];
  await server.act(id, { type: 'resign' }, mei);
  return { id, mei, bo };
}

test('two guests play again with the seats exchanged, and repeats give the same tokens', async () => {
  const { id, mei, bo } = await finishedByGuests({
    size: 9,
    moves: ['e5', 'pass'],
    takebacks: true,
  });
  const offered = (await rematch(id, mei)).body;
  expect(offered).toMatchObject({
    status: 'waiting',
    seat: 'player2',
    rematchOf: id,
    size: 9,
    takebacks: true,
    moveCount: 2,
    players: { player1: { name: 'Bo', vacant: true }, player2: { name: 'Mei' } },
  });
  expect(idsOf((await server.read('/games')).games)).not.toContain(offered.id);
  const [stranger] = await newUsers(server, 1);
  for (const headers of [{}, mei, bearer(offered.token), stranger.as])
    expectProblem(
      await server.post(`/games/${offered.id}/join`, {}, headers),
      403,
      'not_permitted',
    );

  await server.restart();
  const taken = (await rematch(id, bo)).body;
  expect(taken).toMatchObject({
    id: offered.id,
    status: 'playing',
    seat: 'player1',
    players: { player1: { name: 'Bo' } },
  });
  expect([(await rematch(id, mei)).body.token, (await rematch(id, bo)).body.token]).toEqual([
    offered.token,
    taken.token,
  ]);
  expectProblem(
    await server.post(`/games/${taken.id}/moves`, { move: 'a1' }, bo),
    401,
    'invalid_token',
  );
  await server.play(taken.id, 'a1', bearer(taken.token));
  expect(idsOf((await server.read('/games')).games)).toContain(offered.id);
});

test('both players pressing twice at once get one game', async () => {
  const { id, mei, bo } = await finishedByGuests();
  const games = (await Promise.all([mei, bo, mei, bo].map((as) => rematch(id, as)))).map(
    ({ body }) => body,
  );
  expect([new Set(idsOf(games)).size, new Set(games.map(({ token }) => token)).size]).toEqual([
    1, 2,
  ]);
  expect((await server.game(games[0].id)).status).toBe('playing');
});

test('after an offer is declined or expires there is none, and a new one may be made', async () => {
  const { id, mei, bo } = await finishedByGuests();
  const declined = await server.act((await rematch(id, mei)).body.id, { type: 'abort' }, bo);
  expectProblem(await server.get(`/games/${id}/rematch`), 404, 'not_found');
  const expired = (await rematch(id, bo)).body;
  server.time.advance(OFFER_EXPIRES_IN_MS + TIMEOUT_GRACE_MS);
  const third = (await rematch(id, bo)).body;
  expect([new Set(idsOf([declined, expired, third])).size, third.status]).toEqual([3, 'waiting']);
  expectProblem(await rematch(declined.id, bo), 409, 'action_not_allowed', {
    kind: 'never_started',
  });
});

test('a wait ends with the offer, or with 404', async () => {
  const { id, mei } = await finishedByGuests();
  const inVain = server.get(`/games/${id}/rematch?wait=true`);
  await server.time.untilTimers(LONGEST_WAIT_MS);
  server.time.advance(LONGEST_WAIT_MS);
  expectProblem(await inVain, 404, 'not_found');
  const heard = server.read(`/games/${id}/rematch?wait=true`);
  await server.time.untilTimers(LONGEST_WAIT_MS);
  const offered = (await rematch(id, mei)).body;
  expect((await heard).id).toBe(offered.id);
});

test('a rated, unlisted game gives another of its kind, to its players alone', async () => {
  const [mei, bo, cy] = await newUsers(server, 3);
  const { id } = await beat(server, mei, bo, { visibility: 'unlisted', ratingRange: [1500, 1500] });
  expectProblem(await rematch(id, cy.as), 403, 'not_permitted');
  await rematch(id, mei.as);
  const { body } = await rematch(id, bo.as);
  expect(body).toMatchObject({
    status: 'playing',
    rated: true,
    visibility: 'unlisted',
    seat: 'player1',
  });
  expect((await server.read(`/games?account=${mei.name}`)).games).toEqual([]);
});

test('against the computer it starts at once, and the computer moves', async () => {
  inlineSearches();
  const { id, tokens } = await server.create({
    access: 'tokens',
    player2: { computer: { level: 1 } },
  });
  expectProblem(await rematch(id, bearer(tokens.player1)), 409, 'game_not_finished');
  await server.act(id, { type: 'resign' }, bearer(tokens.player1));
  const { body } = await rematch(id, bearer(tokens.player1));
  expect(body).toMatchObject({
    status: 'playing',
    seat: 'player2',
    moveCount: 1,
    token: expect.any(String),
  });
});

test("an open game's rematch needs what creating an open game needs", async () => {
  const own = await startStaffedServer();
  const { id } = await own.create();
  await own.act(id, { type: 'abort' });
  await own.restart({ REQUIRE_TOKENS: 'true' });
  expectProblem(await rematch(id, {}, own), 403, 'not_permitted');
  await own.restart({ REQUIRE_TOKENS: '', API_KEY: 'the-key' });
  expectProblem(await rematch(id, {}, own), 401, 'token_required');
  expect((await rematch(id, { 'X-API-Key': 'the-key' }, own)).body).toMatchObject({
    status: 'playing',
    seat: null,
  });
});

test('a game that its starting moves ended has no rematch, however often it is asked for', async () => {
  for (const moves of ['a1 a2 b1 b2 c1 c2 d1 d2 e1'.split(' '), ['pass', 'pass']]) {
    const { id, status, tokens } = await server.create({ access: 'tokens', moves });
    expect(status).toBe('finished');
    for (const token of [tokens.player1, tokens.player2])
      expectProblem(await rematch(id, bearer(token)), 409, 'action_not_allowed', {
        kind: 'never_started',
      });
  }
});

test('an offer that is deleted while it is looked up counts as none', async () => {
  const { id, mei } = await finishedByGuests();
  const offered = (await rematch(id, mei)).body;
  await server.delete(`/games/${offered.id}`, ADMIN);
  const findDeleted = () =>
    jest
      .spyOn(GameStore.prototype, 'findByFingerprint')
      .mockResolvedValueOnce({ id: offered.id, requestHash: null });
  findDeleted();
  expectProblem(await server.get(`/games/${id}/rematch`), 404, 'not_found');
  findDeleted();
  expect((await rematch(id, mei)).body).toMatchObject({ status: 'waiting', rematchOf: id });
});
