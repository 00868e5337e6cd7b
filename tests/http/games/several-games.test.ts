import { PING_MS } from '../../../src/http/event-stream';
import { MAX_GAMES_PER_STREAM } from '../../../src/http/games/query-schemas';
import { bearer, expectProblem } from '../../support/client';
import { checkSchema, schemaNamed } from '../../support/contract';
import { eventually } from '../../support/eventually';
import { useServer } from '../../support/server';

const ADMIN_TOKEN = 'the-admin-token';
const server = useServer({ ADMIN_TOKEN });

async function nextMessage(stream) {
  const message = JSON.parse((await stream.nextFrame()).replace(/^data: /, ''));
  checkSchema(schemaNamed('GamesStreamMessage'), message, 'A stream message');
  return message;
}

test('one stream gives each game at once, then each change, and closes when all have ended', async () => {
  const one = await server.create();
  const two = await server.create({ visibility: 'unlisted', moves: ['h8'] });
  const stream = await server.stream(`/games/events?ids=${one.id},%20${two.id},${one.id},`);
  expect(await nextMessage(stream)).toEqual({
    game: one,
    lastEvent: null,
    serverTime: server.time.now(),
  });
  expect(await nextMessage(stream)).toMatchObject({
    game: two,
    lastEvent: { point: 'h8', number: 1 },
  });

  const resigned = await server.act(one.id, { type: 'resign', player: 'black' });
  expect(await nextMessage(stream)).toMatchObject({
    game: resigned,
    lastEvent: { type: 'resign' },
  });
  const played = await server.play(two.id, 'h9');
  expect((await nextMessage(stream)).game).toEqual(played);
  await server.delete(`/games/${two.id}`, bearer(ADMIN_TOKEN));
  expect(await stream.nextFrame()).toBe(`event: deleted\ndata: {"id":"${two.id}"}`);
  expect(await stream.nextFrame()).toBeNull();
});

test('a stream at the limit gives every game', async () => {
  const games = await Promise.all(
    Array.from({ length: MAX_GAMES_PER_STREAM }, () => server.create()),
  );
  const stream = await server.stream(`/games/events?ids=${games.map(({ id }) => id)}`);
  for (const game of games) expect((await nextMessage(stream)).game).toEqual(game);
});

test('finished games are sent once, and the stream closes', async () => {
  const game = await server.create({ moves: ['pass', 'pass'] });
  const stream = await server.stream(`/games/events?ids=${game.id}`);
  expect([(await nextMessage(stream)).game, await stream.nextFrame()]).toEqual([game, null]);
});

test('an unknown id is named, and holds no slot', async () => {
  const [{ id }, gameId] = [await server.create(), 'A'.repeat(16)];
  expectProblem(await server.get(`/games/events?ids=${id},${gameId}`), 404, 'game_not_found', {
    gameId,
  });
  await eventually(async () =>
    expect((await server.get('/metrics', bearer(ADMIN_TOKEN))).text).toContain(
      'gomoku_open_responses 0',
    ),
  );
});

test.each([
  '',
  '?ids=',
  '?ids=,',
  `?ids=${Array.from({ length: MAX_GAMES_PER_STREAM + 1 }, (_, n) => n)}`,
])('it needs from one game up to the limit: %s', async (query) => {
  expectProblem(await server.get(`/games/events${query}`), 400, 'invalid_request', {
    errors: [{ path: 'ids' }],
  });
});

test.each(['/games/{id}/events?', '/games/events?ids={id}&'])(
  '%s pings only when asked to',
  async (template) => {
    const path = template.replace('{id}', (await server.create()).id);
    const [pinged, quiet] = [await server.stream(`${path}ping=true`), await server.stream(path)];
    await Promise.all([pinged.nextFrame(), quiet.nextFrame()]);
    server.time.advance(PING_MS);
    expect([await pinged.nextFrame(), await pinged.nextFrame()]).toEqual([
      ': heartbeat',
      `event: ping\ndata: {"serverTime":${server.time.now()}}`,
    ]);
    for (let beat = 0; beat < 2; beat++) {
      server.time.advance(10_000);
      expect(await quiet.nextFrame()).toBe(': heartbeat');
    }
  },
);
