/** Several servers, and clients that go to any of them. */
import { LONGEST_WAIT_MS } from '../../src/service/games/queries';
import { bearer, expectProblem } from '../support/client';
import { ENDLESS_MOVES } from '../support/crowd';
import { eventually } from '../support/eventually';
import { ADMIN_TOKEN, sqlOn, startServers } from './cluster';

let a, b;

beforeAll(async () => {
  [a, b] = await startServers(2);
});

const statusesOf = (replies) => replies.map(({ status }) => status).sort();
const onBoth = (request) => Promise.all([a, b, a, b].map(request));

/** A game that both servers have in their caches. */
async function known(settings = {}) {
  const game = await a.create(settings);
  await b.game(game.id);
  return game;
}

test('a write on one server is seen by the next read on the other', async () => {
  const { id } = await known();
  for (const [index, move] of ENDLESS_MOVES.slice(0, 12).entries()) {
    const [writer, reader] = index % 2 === 0 ? [a, b] : [b, a];
    const game = await writer.play(id, move);
    expect(await reader.game(id)).toEqual(game);
    expect((await reader.read('/games')).games[0]).toMatchObject({ id, version: game.version });
  }
});

test('a server that is behind refuses nothing that has become right', async () => {
  const { id } = await known({ player2: { vacant: true } });
  const { token } = (await a.post(`/games/${id}/join`)).body;
  const game = await b.act(id, { type: 'resign', expectedVersion: 1 }, bearer(token));
  expect(game.result.player).toBe('player1');
});

test('a server that is behind accepts nothing that has become wrong', async () => {
  const { id } = await known();
  await a.play(id, 'h8');
  expectProblem(await b.post(`/games/${id}/moves`, { move: 'h8' }), 422, 'occupied');
});

test('streams and long polls hear of moves made elsewhere, each once and in order', async () => {
  const { id } = await known();
  const streams = await Promise.all([a, b].map((server) => server.stream(`/games/${id}/events`)));
  const poll = b.read(`/games/${id}?after=0`);
  await b.time.untilTimers(LONGEST_WAIT_MS);
  const first = await a.play(id, 'h8');
  expect(await poll).toEqual(first);
  await b.play(id, 'h9 h10');
  await a.play(id, 'pass pass');
  for (const stream of streams)
    expect((await stream.rest()).flatMap(({ events }) => events)).toEqual(await a.history(id));
});

test('a deletion is seen elsewhere, and ends the streams there', async () => {
  const [watched, cached] = [await known(), await known()];
  const stream = await b.stream(`/games/${watched.id}/events`);
  for (const { id } of [watched, cached]) await a.delete(`/games/${id}`, bearer(ADMIN_TOKEN));
  expect(await stream.rest()).toMatchObject([{ id: 0 }]);
  expectProblem(await b.post(`/games/${cached.id}/moves`, { move: 'h8' }), 404, 'game_not_found');
  expectProblem(await b.get(`/games/${watched.id}`), 404, 'game_not_found');
});

describe('in a race', () => {
  test('one move wins each version, in many games at once', async () => {
    const games = await Promise.all(Array.from({ length: 8 }, () => known()));
    const race = async ({ id }) => {
      const replies = await onBoth((server, index) =>
        server.post(`/games/${id}/moves`, { move: `a${index + 1}`, expectedVersion: 0 }),
      );
      expect(statusesOf(replies)).toEqual([201, 409, 409, 409]);
      const { body } = replies.find(({ status }) => status === 201);
      expect([await a.game(id), await b.game(id)]).toEqual([body, body]);
    };
    await Promise.all(games.map(race));
  });

  test('moves that name no version are all played, one after another', async () => {
    const { id } = await known();
    const games = await onBoth((server, index) => server.play(id, `a${index + 1}`));
    expect(games.map(({ version }) => version).sort()).toEqual([1, 2, 3, 4]);
  });

  test('one stranger gets the vacant seat', async () => {
    const { id } = await known({ player2: { vacant: true } });
    const replies = await onBoth((server) => server.post(`/games/${id}/join`));
    expect(statusesOf(replies)).toEqual([201, 409, 409, 409]);
  });

  test('an idempotency key makes one game and one move', async () => {
    const key = { 'Idempotency-Key': 'k'.repeat(32) };
    const created = await onBoth((server) => server.create({ access: 'tokens' }, key));
    expect(created).toEqual(created.map(() => created[0]));
    const { id, tokens } = created[0];
    const moved = await onBoth((server) =>
      server.play(id, 'h8', { ...key, ...bearer(tokens.player1) }),
    );
    expect(moved.map(({ version }) => version)).toEqual([1, 1, 1, 1]);
  });

  test('a write that is rolled back to end a deadlock is made again', async () => {
    const [server] = await startServers(1);
    const { id } = await server.create();
    const [gate, rival] = await Promise.all([0, 1].map(() => sqlOn(server.env.DATABASE_URL)));
    const waiterFor = (holder) => {
      const blocked = 'SELECT pid FROM pg_stat_activity WHERE $1 = ANY (pg_blocking_pids(pid))';
      return eventually(async () => (await gate(blocked, holder))[0].pid);
    };
    // The gate stops the server once it holds the game, so that it is the one to close the circle.
    await gate(`CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END'`);
    await gate('CREATE TRIGGER pause AFTER UPDATE ON "Game" FOR EACH ROW EXECUTE FUNCTION pause()');
    const [{ pid }] = await gate('SELECT pg_advisory_lock(1), pg_backend_pid() AS pid');
    const played = server.play(id, 'h8');
    const writer = await waiterFor(pid);
    await rival(`SET deadlock_timeout = '1h'`);
    const crossed = rival('LOCK "Event" IN SHARE MODE; SELECT 1 FROM "Game" FOR UPDATE');
    await waiterFor(writer);
    await gate('SELECT pg_advisory_unlock(1)');
    await crossed;
    expect((await played).version).toBe(1);
  });
});
