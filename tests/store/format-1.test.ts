/** Every later version must open this database whole. Answers may gain fields, and lose none. */
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { pendingMigrations } from '../../src/store/database/migrations';
import { bearer } from '../support/client';
import { freshSqliteFile } from '../support/database';
import { eventually } from '../support/eventually';
import { TestServer } from '../support/server';

const expected = JSON.parse(readFileSync(join(__dirname, 'data/format-1.json'), 'utf8'));
const online = expected.games.online.game;

function copyOfFixture() {
  const file = freshSqliteFile();
  copyFileSync(join(__dirname, 'data/format-1.db'), file);
  return file;
}

function openFixture(server = new TestServer({})) {
  server.time.advance(expected.now - server.time.now());
  return server.start({ DATABASE_URL: `file:${copyOfFixture()}` });
}

test('the migrations that made it are unchanged', () => {
  const db = new Sqlite(copyOfFixture());
  const recorded = db
    .prepare('SELECT migration_name AS name, checksum FROM _prisma_migrations')
    .all();
  db.close();
  expect(recorded).toHaveLength(1);
  expect(pendingMigrations('migrations', []).slice(0, 1)).toMatchObject(recorded);
});

test('it holds every type of event', () => {
  const events = Object.values(expected.games).flatMap((answers) => answers.events);
  expect([...new Set(events.map(({ type }) => type))].sort().join(' ')).toBe(
    'abort accept_draw accept_undo choose_color declare decline_draw decline_undo end join move offer offer_draw pass place_two resign select timeout undo',
  );
});

describe('reading it', () => {
  const server = new TestServer({});
  beforeAll(() => openFixture(server));

  test.each(Object.entries(expected.games))('gives the game "%s"', async (_, { game, events }) => {
    expect(await server.game(game.id)).toMatchObject(game);
    expect(await server.history(game.id)).toMatchObject(events);
  });

  test('gives the list', async () => {
    const summaries = Object.values(expected.games).map(
      ({ game: { board, moves, forbidden, ...summary } }) => summary,
    );
    expect((await server.read('/games')).games).toMatchObject(
      expected.listed.map((id) => summaries.find((summary) => summary.id === id)),
    );
    expect((await server.read('/games?player=Ren')).games).toMatchObject([{ id: online.id }]);
  });

  test('lists what each seat may send, which its rows do not hold', async () => {
    const [listed] = (await server.read('/games?player=Ren')).games;
    expect(listed.allowedActions.player1).toContain('accept_draw');
    expect(listed.allowedActions).toEqual((await server.game(online.id)).allowedActions);
  });

  test.each(expected.repeats)(
    'knows the key of $path $body',
    async ({ path, body, headers, answer }) => {
      expect(await server.post(path, body, headers)).toMatchObject({
        status: 201,
        headers: { 'idempotent-replayed': 'true' },
        body: answer,
      });
    },
  );
});

test('its games go on, with their tokens, and new ones join them', async () => {
  const server = await openFixture();
  await server.play(online.id, 'a1', bearer(expected.tokens.player2));
  const drawn = await server.act(
    online.id,
    { type: 'accept_draw' },
    bearer(expected.tokens.player1),
  );
  expect(drawn.result.reason).toBe('agreement');
  const selected = await server.act(expected.games.rif.game.id, { type: 'select', point: 'i7' });
  expect(selected.moves[4].point).toBe('i7');
  const { id } = await server.create();
  expect((await server.read('/games')).games.map((game) => game.id)).toEqual([
    id,
    ...expected.listed,
  ]);
});

test('its running clock runs out', async () => {
  const server = await openFixture();
  await server.passTime(Date.parse(online.clock.deadline) - expected.now);
  await eventually(async () =>
    expect((await server.read('/games?player=Ren')).games).toMatchObject([
      { result: { reason: 'timeout', player: 'player1' }, updatedAt: online.clock.deadline },
    ]),
  );
});
