import { once } from 'node:events';
import { connect } from 'node:net';
import { Subscriptions } from '../../../src/service/subscriptions';
import { bearer, expectProblem } from '../../support/client';
import { holdWrites, untilCalled } from '../../support/held-writes';
import { startTestServer, useServer } from '../../support/server';

const ADMIN_TOKEN = 'the-admin-token';
const HEARTBEAT_MS = 10_000;
const LONGEST_WAIT_MS = 30_000;

const server = useServer({ ADMIN_TOKEN });
const versionsOf = ({ events }) => events.map(({ version }) => version);

// Whatever a test left open has been hung up by now; the server must have let go of it.
beforeEach(async () => {
  await server.time.untilTimers(HEARTBEAT_MS, 0);
  await server.time.untilTimers(LONGEST_WAIT_MS, 0);
});

describe('the event stream', () => {
  test('gives the past at once, then each event, and closes with the game', async () => {
    const game = await server.create({ moves: ['h8', 'h9'] });
    const stream = await server.stream(`/games/${game.id}/events`);
    expect(stream.headers['cache-control']).toContain('no-cache');
    expect(await stream.next()).toEqual({
      id: 2,
      events: await server.history(game.id),
      game,
      serverTime: server.time.now(),
    });

    const moved = await server.play(game.id, 'a1');
    expect(await stream.next()).toMatchObject({ id: 3, events: [{ point: 'a1' }], game: moved });
    const { result } = await server.act(game.id, { type: 'resign', player: 'white' });
    expect(await stream.rest()).toMatchObject([{ id: 4, events: [{ type: 'resign', result }] }]);
  });

  test.each([
    ['?after=1', {}, [2, 3]],
    ['?after=3', {}, []],
    ['', { 'Last-Event-ID': '2' }, [3]],
    ['?after=2', { 'Last-Event-ID': '0' }, [1, 2, 3]],
  ])('resumes from "%s" and %j with %j', async (query, headers, versions) => {
    const { id } = await server.create({ moves: ['h8', 'h9', 'h10'] });
    const first = await (await server.stream(`/games/${id}/events${query}`, headers)).next();
    expect([first.id, versionsOf(first)]).toEqual([3, versions]);
  });

  test.each(['2', 'x'])('refuses to resume version 1 from %s', async (lastId) => {
    const { id } = await server.create({ moves: ['h8'] });
    const reply = await server.get(`/games/${id}/events`, { 'Last-Event-ID': lastId });
    expectProblem(reply, 400, 'invalid_request', { errors: [{ path: 'last-event-id' }] });
  });

  test('of a finished game gives what is missing, then 204', async () => {
    const { id } = await server.create({ moves: ['pass', 'pass'] });
    const stream = await server.stream(`/games/${id}/events?after=1`);
    expect((await stream.rest()).map(versionsOf)).toEqual([[2]]);
    expect((await server.get(`/games/${id}/events`, { 'Last-Event-ID': '2' })).status).toBe(204);
  });

  test('ends when the server stops, and resumes on the next', async () => {
    const { id } = await server.create({ moves: ['h8'] });
    const before = await server.stream(`/games/${id}/events`);
    await server.restart();
    expect((await before.rest()).map(versionsOf)).toEqual([[1]]);
    await server.play(id, 'h9');
    const after = await server.stream(`/games/${id}/events`, { 'Last-Event-ID': '1' });
    expect(versionsOf(await after.next())).toEqual([2]);
  });

  test('has a comment within each 15 s, and tells nothing before it is durable', async () => {
    const { id } = await server.create();
    const stream = await server.stream(`/games/${id}/events`);
    await stream.next();
    const writes = holdWrites();
    const played = server.play(id, 'h8');
    await writes.untilHeld();
    for (let beat = 0; beat < 8; beat++) {
      server.time.advance(15_000);
      expect(await stream.nextFrame()).toMatch(/^:/);
    }
    writes.release();
    expect((await stream.next()).game).toEqual(await played);
  });

  test('skips and repeats nothing for readers that come during play', async () => {
    const { id } = await server.create();
    const readers = [];
    for (const point of 'a1 b1 c1 d1 e1 f1 g1 h1 pass pass'.split(' ')) {
      readers.push(server.stream(`/games/${id}/events`).then((stream) => stream.rest()));
      await server.play(id, point);
    }
    for (const messages of await Promise.all(readers))
      expect(messages.flatMap(versionsOf)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  });

  test('lets go of a reader that vanishes, and serves the others', async () => {
    const { id } = await server.create();
    const told = jest.spyOn(Subscriptions.prototype, 'publish');
    const gone = await server.stream(`/games/${id}/events`);
    const staying = await server.stream(`/games/${id}/events`);
    gone.hangUp();
    await server.time.untilTimers(HEARTBEAT_MS, 1);
    await server.play(id, 'h8');
    expect([(await staying.next()).id, (await staying.next()).id]).toEqual([0, 1]);
    staying.hangUp();
    await server.time.untilTimers(HEARTBEAT_MS, 0);
    expect(told.mock.contexts[0].byTopic.has(`game:${id}`)).toBe(false);
  });

  test('closes when the game is deleted', async () => {
    const { id } = await server.create();
    const stream = await server.stream(`/games/${id}/events`);
    await server.delete(`/games/${id}`, bearer(ADMIN_TOKEN));
    expect(await stream.rest()).toMatchObject([{ id: 0 }]);
  });

  test('is not opened by HEAD', async () => {
    const { id } = await server.create();
    expect((await server.request('HEAD', `/games/${id}/events`)).status).toBe(200);
    expect(server.time.delays()).not.toContain(HEARTBEAT_MS);
  });
});

describe('the long poll', () => {
  /** In a box, since an async function cannot return a promise that is still pending. */
  async function startPoll(id, after, headers = {}) {
    const reply = server.get(`/games/${id}?after=${after}`, headers);
    await server.time.untilTimers(LONGEST_WAIT_MS);
    return { reply };
  }

  test('answers at once if there is news, or never will be', async () => {
    const playing = await server.create({ moves: ['h8'] });
    expect(await server.read(`/games/${playing.id}?after=0`)).toEqual(playing);
    const finished = await server.create({ moves: ['pass', 'pass'] });
    expect(await server.read(`/games/${finished.id}?after=9`)).toEqual(finished);
  });

  test('waits for a version above the one given', async () => {
    const { id } = await server.create();
    const { reply } = await startPoll(id, 1);
    server.time.advance(LONGEST_WAIT_MS - 1);
    const game = await server.play(id, 'h8 h9');
    expect((await reply).body).toEqual(game);
  });

  test.each([
    [{}, 200],
    [{ 'If-None-Match': '"0"' }, 304],
  ])('with %j gives %i after 30 s, stamped with the time of its answer', async (sent, status) => {
    const { id } = await server.create();
    const { reply } = await startPoll(id, 0, sent);
    server.time.advance(LONGEST_WAIT_MS);
    const headers = { etag: '"0"', 'server-time': String(server.time.now()) };
    expect(await reply).toMatchObject({ status, headers });
  });

  test('learns that the game was deleted', async () => {
    const { id } = await server.create();
    const { reply } = await startPoll(id, 0);
    await server.delete(`/games/${id}`, bearer(ADMIN_TOKEN));
    expectProblem(await reply, 404, 'game_not_found');
  });

  test('is dropped when its client gives up', async () => {
    const { id } = await server.create();
    const client = new AbortController();
    const poll = fetch(`${server.url}/games/${id}?after=0`, { signal: client.signal });
    await server.time.untilTimers(LONGEST_WAIT_MS);
    client.abort();
    await expect(poll).rejects.toMatchObject({ name: 'AbortError' });
    await server.time.untilTimers(LONGEST_WAIT_MS, 0);
  });
});

test('a stopping server answers its long polls, drops unused connections and finishes its writes', async () => {
  const own = await startTestServer();
  const { hostname, port } = new URL(own.url);
  const unused = connect(Number(port), hostname).resume();
  const dropped = once(unused, 'close');
  const { id } = await own.create();
  const watching = jest.spyOn(Subscriptions.prototype, 'subscribe');
  const poll = own.read(`/games/${id}?after=0`);
  await untilCalled(watching);
  const writes = holdWrites();
  const played = own.play(id, 'h8');
  await writes.untilHeld();

  const stopped = own.stop();
  expect((await poll).version).toBe(0);
  await dropped;
  writes.release();
  const game = await played;
  await stopped;
  expect(own.time.delays()).toEqual([]);
  await own.start();
  expect(await own.game(id)).toEqual(game);
});
