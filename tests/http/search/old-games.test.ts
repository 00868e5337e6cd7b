import { readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { connectCopySource, connectCopyTarget } from '../../../src/store/database/connect';
import { copyDatabase } from '../../../src/store/database/copy';
import { ADMIN, ADMIN_TOKEN, idsOf } from '../../support/accounts';
import { freshDatabaseUrl } from '../../support/database';
import { eventually } from '../../support/eventually';
import { ANSWERS_FILE, copyOfFixture, firstReleaseDatabase } from '../../support/first-release';
import { TestServer } from '../../support/server';

const stored = JSON.parse(readFileSync(ANSWERS_FILE, 'utf8'));
const games = Object.values(stored.games).map(({ game }) => game);

async function copiedDatabase(file = copyOfFixture()) {
  const url = await freshDatabaseUrl();
  const source = await connectCopySource(`file:${file}`);
  const target = await connectCopyTarget(url);
  await copyDatabase(source, target).finally(() => Promise.all([source.close(), target.close()]));
  return url;
}

test.each([
  ['an upgrade', firstReleaseDatabase],
  ['a copy', () => copiedDatabase()],
])("the first release's games are found after %s", async (_, makeDatabase) => {
  const server = new TestServer({ ADMIN_TOKEN, DATABASE_URL: await makeDatabase() });
  server.time.advance(stored.now - server.time.now());
  await server.start();
  const find = async (query) =>
    idsOf((await server.read(`/games?${new URLSearchParams(query)}`, ADMIN)).games);
  await eventually(async () => expect(await find({ sort: 'played' })).toHaveLength(games.length));

  const searches = games.flatMap(({ id, players, info, openingName }) =>
    [
      ['q', players.player1.name],
      ['q', players.player2.name],
      ['q', info.note],
      ['event', info.event],
      ['openingName', openingName?.code],
    ].flatMap(([field, value]) => (value ? { id, field, value } : [])),
  );
  expect(searches.map(({ field }) => field)).toEqual(expect.arrayContaining(['q', 'openingName']));
  for (const { id, field, value } of searches) expect(await find({ [field]: value })).toContain(id);
  expect(await find({ q: 'nobody has this' })).toEqual([]);
});

test('a damaged game is logged and left out, and holds up no other', async () => {
  const file = copyOfFixture();
  new Sqlite(file).exec(`UPDATE "Game" SET "settings" = '{' WHERE "key" = 1`).close();
  const server = new TestServer({ ADMIN_TOKEN, DATABASE_URL: await copiedDatabase(file) });
  await server.start();
  await eventually(async () => {
    const found = await server.read('/games?playedSince=1900', ADMIN);
    expect(found.games.length).toBeGreaterThan(0);
  });
  expect(server.logLines.filter((line) => /damaged game.*searches/.test(line))).toHaveLength(1);
});
