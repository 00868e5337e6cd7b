import { GameStore } from '../../../src/store/games/game-store';
import {
  ADMIN,
  challenge,
  idsOf,
  newUsers,
  startedGame,
  useStaffedServer,
} from '../../support/accounts';

const server = useStaffedServer();

async function allPages(path, headers) {
  const games = [];
  for (let cursor = ''; ;) {
    const page = await server.read(`${path}&limit=2${cursor}`, headers);
    games.push(...page.games);
    if (!page.nextCursor) return idsOf(games);
    expect(page.games).toHaveLength(2);
    cursor = `&cursor=${page.nextCursor}`;
  }
}

test('my games are all of mine, with every filter, and others see only the listed ones', async () => {
  const [mei, bo, cy] = await newUsers(server, 3);
  const own = [];
  for (let n = 0; n < 9; n++) {
    const settings = { visibility: n % 3 ? 'public' : 'unlisted', rules: n < 5 ? 'renju' : 'caro' };
    own.unshift(
      await (n % 2
        ? startedGame(server, mei, bo, settings)
        : startedGame(server, cy, mei, settings)),
    );
    server.time.advance(n % 2);
  }
  own.unshift(await challenge(server, bo, mei));
  await startedGame(server, bo, cy);
  const where = (keeps) => idsOf(own.filter(keeps));
  const mine = (query) => allPages(`/account/games?${query}`, mei.as);
  const hasBo = ({ players }) => Object.values(players).some(({ account }) => account === bo.name);

  expect(await mine('')).toEqual(idsOf(own));
  expect(await mine('rules=renju')).toEqual(where(({ rules }) => rules === 'renju'));
  expect(await mine('status=waiting')).toEqual([own[0].id]);
  expect(await mine('myTurn=true')).toEqual(
    where(({ turn, players }) => turn && players.player1.account === mei.name),
  );
  expect(await mine('myTurn=true&status=finished')).toEqual([]);
  expect(await mine(`account=${bo.name}`)).toEqual(where(hasBo));
  expect(await mine(`player=${bo.name}`)).toEqual(where(hasBo));

  const listed = where(({ visibility, status }) => visibility === 'public' && status === 'playing');
  expect(await allPages(`/games?account=${mei.name.toUpperCase()}`, bo.as)).toEqual(listed);
  const { text } = await server.get(`/games/export?account=${mei.name}`);
  expect(idsOf(text.trim().split('\n').map(JSON.parse))).toEqual(listed);
  expect(await allPages('/games?account=Nobody')).toEqual([]);
});

test("an account's stream starts with its unfinished games, and brings each change", async () => {
  const [mei, bo, cy] = await newUsers(server, 3);
  await server.act((await startedGame(server, mei, bo)).id, { type: 'abort' }, mei.as);
  const old = await startedGame(server, mei, bo);
  const stream = await server.stream('/account/events', mei.as);
  expect(idsOf(await stream.nextGames())).toEqual([old.id]);

  await startedGame(server, bo, cy);
  const { id } = await challenge(server, bo, mei, { visibility: 'unlisted' });
  expect(await stream.nextGames()).toMatchObject([{ id, status: 'waiting' }]);
  await server.post(`/games/${id}/join`, {}, mei.as);
  expect(await stream.nextGames()).toMatchObject([{ id, version: 1 }]);
  await server.act(id, { type: 'resign' }, bo.as);
  expect(await stream.nextGames()).toMatchObject([{ id, status: 'finished' }]);
  await server.delete(`/games/${old.id}`, ADMIN);
  expect(await stream.nextFrame()).toBe(`event: deleted\ndata: {"id":"${old.id}"}`);
});

test('the first message holds more games than a page does', async () => {
  const [mei, bo] = await newUsers(server, 2);
  await Promise.all(Array.from({ length: 105 }, () => challenge(server, bo, mei)));
  const games = await (await server.stream('/account/events', mei.as)).nextGames();
  expect(new Set(idsOf(games)).size).toBe(105);
});

test('a new game reaches the stream even if a reader loads it first', async () => {
  const [mei, bo] = await newUsers(server, 2);
  const stream = await server.stream('/account/events', mei.as);
  await stream.nextGames();
  const { insert } = GameStore.prototype;
  jest.spyOn(GameStore.prototype, 'insert').mockImplementationOnce(async function (fresh) {
    const stored = await insert.call(this, fresh);
    await server.game(fresh.game.id);
    return stored;
  });
  const { id } = await challenge(server, bo, mei);
  await server.act(id, { type: 'abort' }, bo.as);
  expect(await stream.nextGames()).toMatchObject([{ id, status: 'waiting' }]);
});
