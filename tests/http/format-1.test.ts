/** Every later version must open this database whole. Answers may gain fields, and lose none. */
import { readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { pendingMigrations } from '../../src/store/database/migrations';
import { beat, newUsers, ADMIN_TOKEN } from '../support/accounts';
import { bearer } from '../support/client';
import { eventually } from '../support/eventually';
import { ANSWERS_FILE, copyOfFixture, firstReleaseDatabase } from '../support/first-release';
import { TestServer, TIMEOUT_GRACE_MS } from '../support/server';

const expected = JSON.parse(readFileSync(ANSWERS_FILE, 'utf8'));
const online = expected.games.online.game;

async function openFixture(server = new TestServer({})) {
  server.time.advance(expected.now - server.time.now());
  return server.start({ DATABASE_URL: await firstReleaseDatabase(), ADMIN_TOKEN });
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

test('its games have no accounts, take a rematch, and rated games join them', async () => {
  const server = await openFixture();
  const ofGuests = { rated: false, rematchOf: null, players: { player1: { account: null } } };
  expect((await server.read('/games')).games).toMatchObject(expected.listed.map(() => ofGuests));
  const [one, two] = Object.values(expected.tokens).map(bearer);
  await server.act(online.id, { type: 'resign' }, one);
  await server.post(`/games/${online.id}/rematch`, {}, one);
  expect((await server.post(`/games/${online.id}/rematch`, {}, two)).body.status).toBe('playing');
  const [mei, bo] = await newUsers(server, 2);
  expect((await beat(server, mei, bo)).changes.player1.after).toBe(1662);
});

test('its running clock runs out', async () => {
  const server = await openFixture();
  await server.passTime(Date.parse(online.clock.deadline) - expected.now + TIMEOUT_GRACE_MS);
  await eventually(async () =>
    expect((await server.read('/games?player=Ren')).games).toMatchObject([
      { result: { reason: 'timeout', player: 'player1' }, updatedAt: online.clock.deadline },
    ]),
  );
});
