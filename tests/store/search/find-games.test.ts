/** Enough games to fill several batches and segments, and every answer compared with a plain filter and sort. */
import { openStore } from '../../../src/cli/database';
import { ANONYMOUS } from '../../../src/game/settings';
import { SEGMENT_SIZE } from '../../../src/store/search/gram-lists';
import { given } from '../../game/scenario';
import { defer } from '../../support/cleanup';
import { freshDatabaseUrl } from '../../support/database';
import { insertGame } from '../../support/rows';

const COUNT = 2 * SEGMENT_SIZE + 1500;
const PENDING = 1200;
const DATES = ['2001-01-01', '1960-07-01', '2019-03-04'];

const games = Array.from({ length: COUNT }, (_, index) => ({
  index,
  id: `game-${index}`,
  // Times tie, and do not always rise with the keys.
  createdAt: 1000 + Math.floor(index / 300) - (index % 7 === 0 ? 5 : 0),
  playedAt: DATES[index % 3],
  name: `player ${(index * 7919) % 2003}`,
  event: index < 1500 ? 'old cup' : `league ${index % 5}`,
  note: index % 997 === 0 ? `${'many words '.repeat(150)}梅花` : null,
  rules: index % 11 === 0 ? 'renju' : 'freestyle',
  isListed: index % 13 !== 0,
}));
let store;

const { game: model } = given({});
const insert = ({ id, createdAt, playedAt, name, event, note, rules, isListed }) => {
  const players = { player1: ANONYMOUS, player2: { ...ANONYMOUS, name } };
  const info = { event, note, playedAt, round: null };
  const visibility = isListed ? 'public' : 'unlisted';
  const settings = { ...model.settings, rules, players, info, visibility };
  return insertGame(store, { ...model, id, createdAt, players, settings });
};

beforeAll(async () => {
  store = await openStore(await freshDatabaseUrl(), { asServer: false });
  defer(() => store.close());
  await Promise.all(games.slice(0, -PENDING).map(insert));
  while (await store.search.indexPendingTexts());
  await Promise.all(games.slice(-PENDING).map(insert));
}, 60_000);

function expected({ q = '', event, player, rules, sort, withUnlisted, ...times }) {
  const isWithin = (time, from = -Infinity, to = Infinity) => time >= from && time <= to;
  const timeOf = (game) => (sort === 'played' ? Date.parse(game.playedAt) : game.createdAt);
  return games
    .filter(
      (game) =>
        (withUnlisted || game.isListed) &&
        [game.name, game.event, game.note ?? ''].some((text) => text.includes(q)) &&
        game.event === (event ?? game.event) &&
        game.name === (player ?? game.name) &&
        game.rules === (rules ?? game.rules) &&
        isWithin(game.createdAt, times.since, times.until) &&
        isWithin(Date.parse(game.playedAt), times.playedSince, times.playedUntil),
    )
    .sort((a, b) => timeOf(b) - timeOf(a) || b.index - a.index)
    .map(({ id }) => id);
}

const FILTERS = [
  { q: 'e' },
  { q: '梅' },
  { q: 'player 1234' },
  { q: 'r 77', withUnlisted: true },
  { q: 'old cup' },
  { q: 'words 梅花' },
  { q: 'nobody' },
  { q: '9', rules: 'renju', since: 1003, until: 1012 },
  { event: 'old cup', q: 'league' },
  { event: 'league 3', rules: 'renju', withUnlisted: true },
  { player: 'player 5', playedSince: 0 },
  { playedUntil: 0, until: 1001 },
];

test.each(
  ['created', 'played'].flatMap((sort) => FILTERS.map((filters) => ({ ...filters, sort }))),
)('%j gives the first pages in order', async (filters) => {
  const all = expected(filters);
  const found = [];
  let cursor;
  for (const limit of [1, 100, 100, 7]) {
    const page = await store.games.list({ ...filters, limit, cursor });
    found.push(...page.games.map(({ id }) => id));
    cursor = page.nextCursor;
    if (cursor === null) break;
  }
  expect(found).toEqual(all.slice(0, 208));
  expect(cursor === null).toBe(all.length <= 208);
});

test.each([
  { q: 'player 1234' },
  { q: '梅' },
  { q: 'nobody' },
  { sort: 'played', since: 2000 },
  { sort: 'played', until: 900 },
])('%j does not walk the whole list', async (filters) => {
  while (await store.search.indexPendingTexts());
  const queries = jest.spyOn(store.connection.reader, '$queryRaw');
  await store.games.list({ ...filters, limit: 20 });
  const results = await Promise.all(queries.mock.results.map(({ value }) => value));
  expect(results.flat().length).toBeGreaterThan(0);
  expect(results.flat().length).toBeLessThan(COUNT / 10);
});
