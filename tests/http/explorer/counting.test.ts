/** Each game is counted once, whoever stored it and whatever happens meanwhile. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  EXACT_PENDING,
  EXPLORER_SWEEP_MS,
  PENDING_CACHE_MS,
} from '../../../src/service/explorer/counting';
import { connectCopySource, connectCopyTarget } from '../../../src/store/database/connect';
import { copyDatabase } from '../../../src/store/database/copy';
import { WriteQueue } from '../../../src/store/database/write-queue';
import { Batch, GAMES_PER_BATCH } from '../../../src/store/explorer/batch';
import { COMMON_GAMES } from '../../../src/store/explorer/counter';
import { ExplorerStore } from '../../../src/store/explorer/explorer-store';
import { FORMAT } from '../../../src/store/games/upgrade';
import { addToOutbox } from '../../../src/store/jobs/outbox-store';
import { ADMIN, startStaffedServer } from '../../support/accounts';
import { freshDatabaseUrl, freshFolder, POSTGRES_URL } from '../../support/database';
import { eventually } from '../../support/eventually';
import { allPages, expectExplored, explore, likeGames, resigned } from '../../support/explorer';
import { ANSWERS_FILE, copyOfFixture, firstReleaseDatabase } from '../../support/first-release';
import { runGomoku, serve } from '../../support/process';
import { withRows } from '../../support/rows';
import { startTestServer, TestServer } from '../../support/server';

afterEach(() => jest.restoreAllMocks());

async function copyOf(from) {
  const to = await freshDatabaseUrl();
  const [source, target] = [await connectCopySource(from), await connectCopyTarget(to)];
  await copyDatabase(source, target).finally(() => Promise.all([source.close(), target.close()]));
  return to;
}

test.each([
  ['an upgrade', firstReleaseDatabase],
  ['a copy', () => copyOf(`file:${copyOfFixture()}`)],
])("the first release's games are counted after %s", async (_, makeDatabase) => {
  const fixture = JSON.parse(readFileSync(ANSWERS_FILE, 'utf8'));
  const server = new TestServer({ DATABASE_URL: await makeDatabase() });
  server.time.advance(fixture.now - server.time.now());
  await server.start();
  const all = Object.values(fixture.games).map(({ game }) => game);
  const counted = fixture.listed
    .map((id) => all.find((game) => game.id === id))
    .filter(({ result }) => result && result.reason !== 'aborted')
    .filter(({ players }) => !players.player1.computer && !players.player2.computer);
  expect(counted.length).toBeGreaterThan(3);
  for (const { rules, size, moves } of all) {
    const stones = moves.map(({ point }) => point).filter((point) => point !== 'pass');
    for (const depth of [0, 2, 30])
      await expectExplored(server, counted, { rules, size, moves: stones.slice(0, depth) });
  }
});

test('a copy carries the counts and the games that wait, and deleting works on it', async () => {
  const old = await startStaffedServer();
  const { imported } = (await old.post('/games/import', likeGames(COMMON_GAMES))).body;
  await explore(old);
  await resigned(old, 'h8 h9');
  await old.stop();
  const server = await startStaffedServer({ DATABASE_URL: await copyOf(old.env.DATABASE_URL) });
  expect((await explore(server, 'moves=h8,h9')).games).toBe(COMMON_GAMES + 1);
  await server.delete(`/games/${imported[0].id}`, ADMIN);
  expect((await explore(server, 'moves=h8,h9')).games).toBe(COMMON_GAMES);
  expect(await allPages(server, 'moves=h8,h9')).toHaveLength(COMMON_GAMES);
});

test('games that `gomoku import` adds beside a server are counted unasked', async () => {
  const server = await startTestServer();
  const file = join(freshFolder(), 'games.sgf');
  writeFileSync(file, likeGames(3));
  const env = { DATABASE_URL: server.env.DATABASE_URL };
  expect((await runGomoku(['import', file], { env }).ended).code).toBe(0);
  await server.time.untilTimers(EXPLORER_SWEEP_MS);
  server.time.advance(EXPLORER_SWEEP_MS);
  await eventually(async () => expect(await allPages(server, 'moves=h8')).toHaveLength(3));
});

describe('a batch that is interrupted', () => {
  const SMALL_STEP = { gamesRead: 20, gamesWritten: 10, visitsWritten: 20 };
  const POSITIONS = [[], ['h8'], ['h8', 'h9'], ['h8', 'i9'], ['h8', 'h9', 'a1']];
  // One step reads its games, two add them, four add their visits, and the last takes them out of the outbox.
  const STEPS = Array.from({ length: 8 }, (_, index) => index + 1);

  /** Counts 20 games on top of `earlier` ones, and calls `interrupt` before one of the steps. */
  async function countWith(earlier, stepNumber, interrupt) {
    const server = await startStaffedServer();
    const games = [];
    const play = async (count) => {
      for (let n = 0; n < count; n++)
        games.unshift(await resigned(server, `h8 ${n % 5 === 0 ? 'i9' : 'h9'} a${1 + (n % 2)}`));
    };
    await play(earlier);
    await explore(server);
    // A run that is still going would take the first games, and the rest would need fewer steps.
    await server.time.untilTimers(EXPLORER_SWEEP_MS);
    await play(20);
    const { step } = Batch.prototype;
    let steps = 0;
    jest.spyOn(Batch.prototype, 'step').mockImplementation(async function () {
      const outcome = ++steps === stepNumber && (await interrupt(server, games));
      return outcome || step.call(this, SMALL_STEP);
    });
    await explore(server);
    expect(steps).toBeGreaterThanOrEqual(STEPS.length);
    for (const moves of POSITIONS) await expectExplored(server, games, { size: 15, moves });
  }

  const cases = [0, COMMON_GAMES].flatMap((earlier) => STEPS.map((step) => [step, earlier]));

  test.each(cases)('by a restart at step %i, after %i games, counts each once', (step, earlier) =>
    countWith(earlier, step, () => 'overtaken'),
  );

  test.each(STEPS.slice(1))('by a failed write at step %i counts each game once', (step) =>
    countWith(COMMON_GAMES, step, () => {
      jest.spyOn(WriteQueue.prototype, 'transaction').mockRejectedValueOnce(new Error('disk full'));
    }),
  );

  test.each(cases)('by a deletion at step %i, after %i games, leaves it out', (step, earlier) =>
    countWith(earlier, step, async (server, games) => {
      const [{ id }] = games.splice(18, 1);
      expect((await server.delete(`/games/${id}`, ADMIN)).status).toBe(204);
    }),
  );
});

test('a game that is deleted after the counter has read it is not counted', async () => {
  const server = await startStaffedServer();
  const { id } = await resigned(server, 'h8 h9');
  await resigned(server, 'h8 i9');
  const { write } = Batch.prototype;
  jest.spyOn(Batch.prototype, 'write').mockImplementationOnce(async function (add) {
    await server.delete(`/games/${id}`, ADMIN);
    return write.call(this, add);
  });
  expect(await explore(server, 'moves=h8')).toMatchObject({ games: 1, moves: [{ point: 'i9' }] });
});

test('a batch that another server has finished is dropped', async () => {
  const server = await startTestServer();
  await resigned(server, 'h8');
  const { step } = Batch.prototype;
  const spy = jest.spyOn(Batch.prototype, 'step').mockImplementationOnce(async function (size) {
    await this.stores.outbox.consume(this.items);
    return step.call(this, size);
  });
  await eventually(async () => {
    await server.read('/explorer');
    expect(await spy.mock.results[0].value).toBe('overtaken');
  });
});

test('a backlog of more than one batch is counted to its end unasked', async () => {
  const paused = jest.spyOn(ExplorerStore.prototype, 'nextBatch').mockResolvedValue(null);
  const server = await startTestServer();
  await resigned(server, 'h8');
  const again = Array.from({ length: GAMES_PER_BATCH }, () => ({ gameKey: 1 }));
  await withRows(server, (tx) => addToOutbox(tx, 'explore_game', again));
  await resigned(server, 'h8');
  paused.mockRestore();
  await server.time.untilTimers(EXPLORER_SWEEP_MS);
  server.time.advance(EXPLORER_SWEEP_MS);
  await eventually(async () => expect(await allPages(server, 'moves=h8')).toHaveLength(2));
});

test.each([
  ['a move', `UPDATE "Event" SET "point" = '?' WHERE "gameKey" = 1 AND "version" = 1`],
  ['its settings', `UPDATE "Game" SET "settings" = '{' WHERE "key" = 1`],
  ['its log', `DELETE FROM "Event" WHERE "gameKey" = 1 AND "version" = 1`],
])('a game with damage to %s is logged and left out, and holds up no other', async (_, damage) => {
  const paused = jest.spyOn(ExplorerStore.prototype, 'nextBatch').mockResolvedValue(null);
  const server = await startTestServer();
  await resigned(server, 'h8 h9');
  await resigned(server, 'h8 i9');
  await withRows(server, (tx) => tx.$executeRawUnsafe(damage));
  paused.mockRestore();
  expect(await explore(server)).toMatchObject({ games: 1, moves: [{ point: 'h8' }] });
  expect(server.logLines.filter((line) => /damaged game.*explorer/.test(line))).toHaveLength(1);
});

test("a newer release's game is not taken for a damaged one, and goes on waiting", async () => {
  const paused = jest.spyOn(ExplorerStore.prototype, 'nextBatch').mockResolvedValue(null);
  const server = await startTestServer();
  await resigned(server, 'h8 h9');
  await withRows(server, (tx) => tx.game.updateMany({ data: { format: FORMAT + 1 } }));
  paused.mockRestore();
  await eventually(async () => {
    expect((await server.read('/explorer')).pending).toBe(1);
    expect(server.logLines.join()).toContain('could not count games for the explorer');
  });
});

test('`pending` is exact, and a large one is at most a moment old', async () => {
  const paused = jest.spyOn(ExplorerStore.prototype, 'nextBatch').mockResolvedValue(null);
  const server = await startTestServer();
  const pending = async () => (await server.read('/explorer')).pending;
  await resigned(server, 'h8');
  expect(await pending()).toBe(1);
  const again = Array.from({ length: EXACT_PENDING }, () => ({ gameKey: 1 }));
  await withRows(server, (tx) => addToOutbox(tx, 'explore_game', again));
  expect(await pending()).toBe(EXACT_PENDING + 1);
  await resigned(server, 'h8');
  server.time.advance(PENDING_CACHE_MS);
  expect(await pending()).toBe(EXACT_PENDING + 2);
  paused.mockRestore();
  expect((await explore(server)).games).toBe(2);
});

test('SIGKILL while games are counted leaves each one counted exactly once', async () => {
  const [env, count] = [{ DATABASE_URL: await freshDatabaseUrl() }, 300];
  const { child, client, ended } = await serve(freshFolder(), env);
  // On PostgreSQL a second server competes for the same games.
  const survivor = POSTGRES_URL && (await startTestServer(env));
  const line = 'h8 h9 i9 g7 j9 g9 i7 g8 g6 f8 e9 f7'.split(' ');
  const nodes = line.map(
    (point, index) => `;${'BW'[index % 2]}[${point[0]}${'abcdefghijklmno'[15 - point.slice(1)]}]`,
  );
  const file = likeGames(count).replaceAll(';B[hh];W[hg]', nodes.join(''));
  const queries = line.map((_, index) => `moves=${line.slice(0, index + 1)}`);
  await client.post('/games/import', file);
  // The positions are written one after another, so the kill follows the first of them.
  await eventually(async () => {
    const answers = await Promise.all(
      queries.map((query, index) => ((index % 2 && survivor) || client).read(`/explorer?${query}`)),
    );
    expect(answers.some(({ games }) => games > 0)).toBe(true);
  });
  child.kill('SIGKILL');
  await ended;
  const server = survivor || (await startTestServer(env));
  for (const query of queries)
    expect(await explore(server, query)).toMatchObject({ games: count, black: count });
  expect(await allPages(server, queries.at(-1))).toHaveLength(count);
});
