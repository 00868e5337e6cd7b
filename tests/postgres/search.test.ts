/**
 * Two servers deadlock if they lock the same rows in different orders. Each test holds the row that
 * must be locked first, and checks that the write which waits for it holds no later one.
 */
import { openStore } from '../../src/cli/database';
import { ANONYMOUS } from '../../src/game/settings';
import { given } from '../game/scenario';
import { defer } from '../support/cleanup';
import { freshDatabaseUrl } from '../support/database';
import { insertGame } from '../support/rows';
import { eventually } from '../support/eventually';
import { sqlOn } from './cluster';

let url, store;

beforeEach(async () => {
  url = await freshDatabaseUrl();
  const opened = await openStore(url, { asServer: false });
  defer(() => opened.close());
  store = opened;
});

const opening = (name) =>
  given({ players: { player1: { ...ANONYMOUS, name }, player2: ANONYMOUS } }, 'h8 h9');

const insert = (name) => insertGame(store, { ...opening(name).game, id: name });

async function expectLocksInOrder(table, column, write) {
  const [rival, watcher] = await Promise.all([sqlOn(url), sqlOn(url)]);
  // Rewriting the first row puts it last on disk, where an unordered scan meets it last.
  const isFirst = `"${column}" = (SELECT min("${column}") FROM "${table}")`;
  await rival(`WITH first AS (DELETE FROM "${table}" WHERE ${isFirst} RETURNING *)
    INSERT INTO "${table}" SELECT * FROM first`);
  await rival('BEGIN');
  const [{ pid }] = await rival(
    `SELECT pg_backend_pid() AS pid FROM "${table}" WHERE ${isFirst} FOR UPDATE`,
  );
  const written = write();
  const blocked = 'SELECT pid FROM pg_stat_activity WHERE $1 = ANY (pg_blocking_pids(pid))';
  await eventually(async () => expect(await watcher(blocked, pid)).toHaveLength(1));
  const all = await rival(`SELECT 1 FROM "${table}"`);
  const free = await rival(`SELECT 1 FROM "${table}" FOR UPDATE SKIP LOCKED`);
  await rival('COMMIT');
  await written;
  expect(all.length).toBeGreaterThan(1);
  expect(free).toHaveLength(all.length);
}

test('a deletion locks the lists of grams in the order in which indexing does', async () => {
  await insert('Mei');
  await store.search.indexPendingTexts();
  await expectLocksInOrder('GramList', 'gram', () => store.games.remove('Mei'));
});

test('indexing locks the rows of games in the order of their keys', async () => {
  for (const name of ['Mei', 'Bo']) await insert(name);
  await expectLocksInOrder('GameSearch', 'gameKey', () => store.search.indexPendingTexts());
});

test('so do the moves that name an opening, in whatever order they came', async () => {
  const games = [await insert('Mei'), await insert('Bo')];
  const playThird = (stored) => {
    const { id } = stored.game;
    return store.games.append(stored, { ...opening(id).and('i9').game, id }, null);
  };
  await expectLocksInOrder('GameSearch', 'gameKey', () =>
    Promise.all(games.toReversed().map(playThird)),
  );
});
