import { expectProblem } from '../../support/client';
import { startTestServer, useServer } from '../../support/server';

const HOUR_MS = 3_600_000;
const notesOf = ({ games }) => games.map(({ info }) => info.note).join('');

describe('a list of six games, made twelve hours apart', () => {
  const server = useServer();

  beforeAll(async () => {
    const make = async (note, settings) => {
      const game = await server.create({ ...settings, info: { note } });
      await server.passTime(12 * HOUR_MS);
      return game.id;
    };
    const mei = { name: '梅' };
    await server.act(await make('a', { player1: mei }), { type: 'resign', player: 'white' });
    await server.play(await make('b', { rules: 'renju', opening: 'rif', player2: mei }), 'h8 h9');
    await make('c', { player1: mei, player2: mei, moves: ['pass', 'pass'] });
    await make('d', { rules: 'renju', player1: { name: 'Ren' }, player2: { vacant: true } });
    await make('e', { player1: mei, visibility: 'unlisted' });
    const invitation = await make('f', { player2: { vacant: true }, clock: { initialMs: 9000 } });
    await server.post(`/games/${invitation}/join`, { name: 'Joiner' });
  });

  test.each([
    ['', 'fdcba'],
    ['status=waiting', 'd'],
    ['status=playing', 'fb'],
    ['status=finished', 'ca'],
    ['rules=renju', 'db'],
    ['opening=rif', 'b'],
    ['winner=black', 'a'],
    ['winner=white', ''],
    ['winner=none', 'c'],
    ['player=%E6%A2%85', 'cba'],
    ['player=Joiner', 'f'],
    ['player=ren', ''],
    ['player=R%25', ''],
    ['since=2026-01-02T12:00:00Z', 'fdc'],
    ['since=2026-01-02T12:00:00.001Z', 'fd'],
    ['until=2026-01-02T01:00:00%2B01:00', 'ba'],
    ['since=2026-01-02&until=2026-01-02', 'cb'],
    ['rules=freestyle&status=finished&player=%E6%A2%85&since=2026-01-02', 'c'],
  ])('?%s gives "%s", whole or a game at a time', async (query, notes) => {
    const whole = await server.read(`/games?${query}`);
    expect([notesOf(whole), whole.nextCursor]).toEqual([notes, null]);

    let page = await server.read(`/games?${query}&limit=1`);
    const pages = [notesOf(page)];
    while (page.nextCursor) {
      page = await server.read(`/games?${query}&limit=1&cursor=${page.nextCursor}`);
      pages.push(notesOf(page));
    }
    expect(pages.join()).toBe([...notes].join());
  });

  test('an entry is the game without its stones', async () => {
    const { games } = await server.read('/games');
    expect(games.map(({ moveCount }) => moveCount)).toEqual([0, 0, 2, 2, 0]);
    for (const entry of games) {
      const { board, moves, forbidden, ...summary } = await server.game(entry.id);
      expect(entry).toEqual(summary);
    }
  });

  test.each([
    'limit=0',
    'limit=101',
    'limit=ten',
    'status=over',
    'winner=player1',
    'since=yesterday',
    'player=%00',
    'page=2',
    'cursor=',
    'cursor=nonsense',
    `cursor=${Buffer.from('1.9999999999').toString('base64url')}`,
  ])('?%s is refused by name', async (query) => {
    expectProblem(await server.get(`/games?${query}`), 400, 'invalid_request', {
      errors: [{ path: query.split('=')[0] }],
    });
  });
});

test('pages of 20 neither skip nor repeat games of one instant while more arrive', async () => {
  const server = await startTestServer();
  const newestFirst = [];
  for (let count = 0; count < 23; count++) newestFirst.unshift((await server.create()).id);
  const first = await server.read('/games');
  await server.create();
  const second = await server.read(`/games?cursor=${first.nextCursor}`);
  expect(first.games.map(({ id }) => id)).toEqual(newestFirst.slice(0, 20));
  expect(second.games.map(({ id }) => id)).toEqual(newestFirst.slice(20));
  expect(second.nextCursor).toBeNull();
});
