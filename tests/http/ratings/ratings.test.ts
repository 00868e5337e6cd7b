import { IDLE_PERIOD_MS } from '../../../src/rating/rating';
import { WriteQueue } from '../../../src/store/database/write-queue';
import { RatingStore } from '../../../src/store/ratings/rating-store';
import {
  ADMIN,
  beat,
  newUsers,
  RATED,
  startedGame,
  startStaffedServer,
} from '../../support/accounts';
import { expectProblem } from '../../support/client';
import { eventually } from '../../support/eventually';
import { TIMEOUT_GRACE_MS } from '../../support/server';

let server, mei, bo;
beforeEach(async () => {
  server = await startStaffedServer();
  [mei, bo] = await newUsers(server, 2);
});
afterEach(() => jest.restoreAllMocks());

const ratingOf = async ({ name }) => (await server.read(`/accounts/${name}`)).ratings.freestyle;

async function allPages(path, field) {
  const rows = [];
  for (let cursor = ''; ;) {
    const page = await server.read(`${path}&limit=2${cursor}`);
    rows.push(...page[field]);
    if (!page.nextCursor) return rows;
    cursor = `&cursor=${page.nextCursor}`;
  }
}

test('each game moves both ratings from their values before it, in its own rule set', async () => {
  await beat(server, mei, bo);
  expect((await beat(server, bo, mei)).changes).toEqual({
    player1: { before: 1338, after: 1567 },
    player2: { before: 1662, after: 1433 },
  });
  await beat(server, mei, bo, { rules: 'renju' });
  expect((await server.read('/account', mei.as)).ratings).toEqual({
    freestyle: { rating: 1433, deviation: 260, provisional: true, games: 2 },
    renju: { rating: 1662, deviation: 290, provisional: true, games: 1 },
  });
});

test('the winner is the seat, whatever colour a swap gave it, and a loss on time counts', async () => {
  const { id } = await startedGame(server, mei, bo, { ...RATED, opening: 'swap' });
  await server.play(id, 'h8 h9 h10', mei.as);
  await server.act(id, { type: 'choose_color', color: 'black' }, bo.as);
  expectProblem(await server.get(`/games/${id}/ratings`), 409, 'game_not_finished');
  server.time.advance(RATED.clock.initialMs + TIMEOUT_GRACE_MS);
  expect(await server.read(`/games/${id}/ratings`)).toMatchObject({
    player1: { after: 1338 },
    player2: { after: 1662 },
  });
});

test('a draw counts, and an aborted game does not', async () => {
  const [drawn, aborted] = [
    await startedGame(server, mei, bo, RATED),
    await startedGame(server, mei, bo, RATED),
  ];
  await server.act(aborted.id, { type: 'abort' }, bo.as);
  await server.act(drawn.id, { type: 'offer_draw' }, mei.as);
  await server.act(drawn.id, { type: 'accept_draw' }, bo.as);
  expect(await server.read(`/games/${aborted.id}/ratings`)).toEqual({
    player1: null,
    player2: null,
  });
  await eventually(async () =>
    expect(await ratingOf(mei)).toMatchObject({ rating: 1500, games: 1 }),
  );
});

test('a game whose server died before counting it is counted once, even if it was deleted', async () => {
  const dead = jest.spyOn(RatingStore.prototype, 'countSome').mockRejectedValue(new Error('dead'));
  const { id } = await startedGame(server, mei, bo, RATED);
  await server.act(id, { type: 'resign' }, bo.as);
  expectProblem(await server.get(`/games/${id}/ratings`), 503, 'unavailable', {
    kind: 'rating_pending',
  });
  await server.delete(`/games/${id}`, ADMIN);
  await server.stop();
  dead.mockRestore();
  await server.start();
  await eventually(async () => expect(await ratingOf(mei)).toMatchObject({ rating: 1662 }));
  await server.restart();
  expect((await beat(server, bo, mei)).changes.player2).toEqual({ before: 1662, after: 1433 });
});

test.each(['before', 'after'])(
  'a count that fails %s its commit is made exactly once',
  async (when) => {
    const { transaction } = WriteQueue.prototype;
    const fail = () => Promise.reject(new Error('the connection broke'));
    const { id } = await startedGame(server, mei, bo, RATED);
    const faulty = jest
      .spyOn(WriteQueue.prototype, 'transaction')
      .mockImplementationOnce(function (work) {
        return when === 'before'
          ? transaction.call(this, (tx) => work(tx).then(fail))
          : transaction.call(this, work).then(fail);
      });
    await server.act(id, { type: 'resign' }, bo.as);
    await eventually(() => expect(faulty).toHaveBeenCalled());
    await server.read(`/games/${id}/ratings`);
    await beat(server, bo, mei);
    expect(await ratingOf(mei)).toMatchObject({ rating: 1433, games: 2 });
  },
);

test('many games that end together give an unbroken chain of ratings', async () => {
  const games = await Promise.all(
    Array.from({ length: 40 }, () => startedGame(server, mei, bo, RATED)),
  );
  await Promise.all(
    games.map(({ id }, n) => server.act(id, { type: 'resign' }, n % 3 ? bo.as : mei.as)),
  );
  const changes = await Promise.all(
    games.map(async ({ id }) => (await server.read(`/games/${id}/ratings`)).player1),
  );
  const history = (await allPages(`/accounts/${mei.name}/ratings?`, 'history')).map(
    ({ rating }) => rating,
  );
  const chain = history.map((after, n) => ({ before: history[n + 1] ?? 1500, after }));
  const sorted = (list) => list.map((change) => JSON.stringify(change)).sort();
  expect(sorted(changes)).toEqual(sorted(chain));
});

test('the leaderboard pages through equal ratings without a gap or a repeat', async () => {
  const users = [mei, bo, ...(await newUsers(server, 8))];
  for (let n = 0; n < 10; n += 2) await beat(server, users[n], users[n + 1]);
  const rows = await allPages('/leaderboard?provisional=true', 'accounts');
  expect(rows.map(({ rank, rating }) => [rank, rating])).toEqual(
    users.map((_, n) => [n + 1, n < 5 ? 1662 : 1338]),
  );
  expect(new Set(rows.map(({ username }) => username)).size).toBe(10);
  for (const path of ['/leaderboard', `/accounts/${mei.name}/ratings`])
    expectProblem(await server.get(`${path}?cursor=nonsense`), 400, 'invalid_request');
});

test('a rating is on the leaderboard while it is established, and idle weeks take it off', async () => {
  const leaders = async () => (await server.read('/leaderboard')).accounts;
  for (let n = 0; n < 16; n++) {
    if (n === 8) expect(await leaders()).toEqual([]);
    await (n % 2 ? beat(server, bo, mei) : beat(server, mei, bo));
  }
  expect(await leaders()).toMatchObject([
    { username: bo.name, rating: 1514, deviation: 100 },
    { rating: 1486 },
  ]);
  server.time.advance(10 * IDLE_PERIOD_MS);
  expect(await leaders()).toMatchObject([{ deviation: 105 }, { deviation: 105 }]);
  server.time.advance(15 * IDLE_PERIOD_MS);
  expect([await leaders(), (await ratingOf(bo)).provisional]).toEqual([[], true]);
});
