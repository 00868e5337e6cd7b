import { LONGEST_WAIT_MS } from '../../../src/service/games/queries';
import { bearer, expectProblem } from '../../support/client';
import { eventually } from '../../support/eventually';
import { startTestServer, useServer } from '../../support/server';

const ADMIN_TOKEN = 'the-admin-token';
const server = useServer({ ADMIN_TOKEN });

const metrics = async () => (await server.get('/metrics', bearer(ADMIN_TOKEN))).text;
const series = (text) => new Set(text.match(/^gomoku_request_duration_seconds_count\S+/gm));
const logged = (facts) =>
  eventually(() =>
    expect(server.logLines.map((line) => JSON.parse(line))).toContainEqual(
      expect.objectContaining(facts),
    ),
  );

describe('/metrics', () => {
  test('needs the admin token where there is one', async () => {
    expectProblem(await server.get('/metrics'), 401, 'token_required');
    expectProblem(await server.get('/metrics', bearer('guess')), 401, 'invalid_token');
    expect((await (await startTestServer()).get('/metrics')).status).toBe(200);
  });

  test('counts requests by route, open streams, queues and the process', async () => {
    const { id } = await server.create();
    await server.play(id, 'h8 h9');
    await server.stream(`/games/${id}/events`);
    const lines = (await metrics()).split('\n');
    expect(lines).toEqual(
      expect.arrayContaining([
        'gomoku_request_duration_seconds_count{method="POST",route="/games/:id/moves",status="201"} 2',
        'gomoku_open_responses 1',
        'gomoku_queued_writes 0',
        'gomoku_live_searches 0',
        'gomoku_background_searches 0',
        expect.stringMatching(/^process_resident_memory_bytes \d+$/),
      ]),
    );
  });

  test('gains no series from what clients choose', async () => {
    async function seriesAfter(word, method) {
      for (const path of [`/${word}`, `/games/${word}`, `/docs/assets/${word}`, `/games?${word}=1`])
        await server.get(path);
      await server.request(method, `/games/${word}`);
      await metrics();
      return series(await metrics());
    }
    const before = await seriesAfter('first', 'PURGE');
    expect(await seriesAfter('second', 'SEARCH')).toEqual(before);
    expect([...before].join()).not.toMatch(/first|PURGE/);
  });
});

describe('the log', () => {
  test('has a line for a request, under the id that its answer gives', async () => {
    const { headers } = await server.get('/games?player=Mei');
    await logged({ requestId: headers['request-id'], method: 'GET', path: '/games', status: 200 });
    expect(server.logLines.join()).not.toContain('Mei');
  });

  test('has no whole game id, however the address is mistyped', async () => {
    const { id } = await server.create();
    for (const path of [
      `//games/${id}`,
      `/api/games/${id}/moves`,
      `/games%2F${id}`,
      `/${id}.svg`,
    ]) {
      const { headers } = await server.get(path);
      await logged({ requestId: headers['request-id'] });
    }
    expect(server.logLines.join()).not.toContain(id.slice(4));
  });

  test('does not call a request answered when its client left first', async () => {
    const { id } = await server.create();
    const client = new AbortController();
    const poll = fetch(`${server.url}/games/${id}?after=0`, { signal: client.signal });
    await server.time.untilTimers(LONGEST_WAIT_MS);
    client.abort();
    await poll.catch(() => {});
    await logged({ path: `/games/${id.slice(0, 6)}…`, status: 499 });
  });
});

test('answers, pictures, streams and errors carry the security headers', async () => {
  const { id } = await server.create();
  const replies = [
    await server.get(`/games/${id}`),
    await server.get(`/games/${id}/board.svg`),
    await server.stream(`/games/${id}/events`),
    await server.get('/nowhere'),
    await server.post('/games', {}, { Origin: 'https://elsewhere.example' }),
  ];
  for (const { headers } of replies) {
    expect(headers).toMatchObject({
      'content-security-policy': "default-src 'none';frame-ancestors 'none'",
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'no-referrer',
      'cross-origin-resource-policy': 'cross-origin',
    });
    expect(headers).not.toHaveProperty('x-powered-by');
  }
});
