/** Accounts on several servers that share a database. */
import { TOKEN_CACHE_MS } from '../../src/service/accounts/identities';
import { LONGEST_WAIT_MS } from '../../src/service/games/queries';
import { RatingStore } from '../../src/store/ratings/rating-store';
import { beat, challenge, idsOf, newUser, newUsers, RATED, startedGame } from '../support/accounts';
import { expectProblem } from '../support/client';
import { freshDatabaseUrl } from '../support/database';
import { serverOn, startRelay, startServers } from './cluster';

afterEach(() => jest.restoreAllMocks());

/** Reads the stream until each of the games has been seen finished. */
async function untilFinished(stream, ids) {
  for (const left = new Set(ids); left.size > 0;)
    for (const { id, result } of await stream.nextGames()) if (result) left.delete(id);
}

test('a token that one server revokes stops working on another, and its stream there closes', async () => {
  const [one, two] = await startServers(2);
  const mei = await newUser(one);
  const stream = await two.stream('/account/events', mei.as);
  await one.delete('/account/tokens/current', mei.as);
  expect([await stream.nextGames(), await stream.nextGames()]).toEqual([[], null]);
  two.time.advance(TOKEN_CACHE_MS);
  expectProblem(await two.get('/account', mei.as), 401, 'invalid_token');
});

test('a stream and a wait for a rematch hear of what happens on another server', async () => {
  const [one, two] = await startServers(2);
  const [mei, bo] = [await newUser(one, { username: '𠮷'.repeat(30) }), await newUser(one)];
  const { id } = await beat(one, mei, bo);
  const stream = await two.stream('/account/events', mei.as);
  const heard = two.read(`/games/${id}/rematch?wait=true`);
  await two.time.untilTimers(LONGEST_WAIT_MS);
  const offered = (await one.post(`/games/${id}/rematch`, {}, bo.as)).body;
  expect((await heard).id).toBe(offered.id);

  const games = [
    offered,
    ...(await Promise.all(Array.from({ length: 80 }, () => challenge(one, bo, mei)))),
  ];
  await Promise.all(games.map((game) => one.act(game.id, { type: 'abort' }, bo.as)));
  await untilFinished(stream, idsOf(games));
});

test('a stream catches up on what happened while its server was cut off', async () => {
  const url = await freshDatabaseUrl();
  const relay = await startRelay(url);
  const [one, two] = [await serverOn(url), await serverOn(relay.url)];
  const [mei, bo] = await newUsers(one, 2);
  const known = await startedGame(one, mei, bo);
  const stream = await two.stream('/account/events', mei.as);
  expect(idsOf(await stream.nextGames())).toEqual([known.id]);
  relay.cut();
  await one.act(known.id, { type: 'resign' }, bo.as);
  const cameAndWent = await beat(one, mei, bo);
  relay.mend();
  await untilFinished(stream, [known.id, cameAndWent.id]);
});

test('twenty accounts that ask three servers at once get ten games', async () => {
  const servers = await startServers(3);
  const users = await newUsers(servers[0], 20);
  for (let initialMs = 1000; initialMs < 1005; initialMs++) {
    const replies = await Promise.all(
      users.map(({ as }, n) => servers[n % 3].post('/pairings', { clock: { initialMs } }, as)),
    );
    const seats = replies.map(({ body }) => `${body.id} ${body.seat}`);
    expect([new Set(replies.map(({ body }) => body.id)).size, new Set(seats).size]).toEqual([
      10, 20,
    ]);
  }
});

test('two players who offer a rematch on two servers at once get one game', async () => {
  const [one, two] = await startServers(2);
  const [mei, bo] = await newUsers(one, 2);
  for (let round = 0; round < 5; round++) {
    const path = `/games/${(await beat(one, mei, bo)).id}/rematch`;
    const [first, second] = await Promise.all([
      one.post(path, {}, mei.as),
      two.post(path, {}, bo.as),
    ]);
    expect([second.body.id, (await one.game(first.body.id)).status]).toEqual([
      first.body.id,
      'playing',
    ]);
  }
});

test('three servers that find the same uncounted games count each once', async () => {
  const servers = await startServers(3);
  const users = await newUsers(servers[0], 4);
  const paused = jest.spyOn(RatingStore.prototype, 'countSome').mockResolvedValue(false);
  const games = await Promise.all(
    Array.from({ length: 60 }, async (_, n) => {
      const [winner, loser] = [users[n % 4], users[(n + 1) % 4]];
      const { id } = await startedGame(servers[n % 3], winner, loser, RATED);
      return servers[n % 3].act(id, { type: 'resign' }, loser.as);
    }),
  );
  paused.mockRestore();
  await Promise.all(games.map(({ id }, n) => servers[n % 3].read(`/games/${id}/ratings`)));
  for (const { as } of users)
    expect((await servers[1].read('/account', as)).ratings.freestyle.games).toBe(30);
});
