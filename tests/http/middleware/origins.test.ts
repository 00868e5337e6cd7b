import { expectProblem } from '../../support/client';
import { startTestServer, useServer } from '../../support/server';

const ALLOW = 'access-control-allow-origin';
const PAGE = { Origin: 'http://localhost:5173' };
const listed = (header) => header.toLowerCase().split(/,\s*/);

async function mayWrite(server, Origin, more = {}) {
  const reply = await server.post('/games', {}, { Origin, ...more });
  if (reply.status !== 201) expectProblem(reply, 403, 'origin_not_allowed');
  expect(reply.headers[ALLOW]).toBe(reply.status === 201 ? Origin : undefined);
  return reply.status === 201;
}

describe('by default', () => {
  const server = useServer();

  test.each([
    ['http://localhost:5173', true],
    ['https://app.localhost', true],
    ['http://127.0.0.1:8080', true],
    ['http://[::1]:8080', true],
    ['https://example.com', false],
    ['http://localhost.example.com', false],
    ['http://127.0.0.1.example.com', false],
    ['null', false],
  ])('a page on %s may write: %s', async (origin, isAllowed) => {
    expect(await mayWrite(server, origin)).toBe(isAllowed);
  });

  test("a foreign page's write is not carried out, and its read is hidden", async () => {
    const game = await server.create();
    const foreign = { Origin: 'https://example.com', 'Content-Type': 'text/plain' };
    const write = await server.post(`/games/${game.id}/moves`, '{"move":"h8"}', foreign);
    expectProblem(write, 403, 'origin_not_allowed');
    const read = await server.get(`/games/${game.id}`, foreign);
    expect([read.body, read.headers[ALLOW]]).toEqual([game, undefined]);
    expect(listed(read.headers.vary)).toEqual(expect.arrayContaining(['origin', 'accept']));
  });

  test('a preflight allows the methods and headers of the contract', async () => {
    const { status, headers } = await server.request('OPTIONS', '/games/any/moves', undefined, {
      ...PAGE,
      'Access-Control-Request-Method': 'POST',
    });
    expect([status, headers[ALLOW]]).toEqual([204, PAGE.Origin]);
    expect(listed(headers['access-control-allow-methods'])).toEqual(
      expect.arrayContaining(['get', 'post', 'delete']),
    );
    expect(listed(headers['access-control-allow-headers'])).toEqual(
      expect.arrayContaining(
        listed(
          'Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, Last-Event-ID, X-API-Key',
        ),
      ),
    );
  });

  test('answers, errors and streams all expose the headers of the contract', async () => {
    const { id } = await server.create();
    for (const { headers } of [
      await server.get(`/games/${id}`, PAGE),
      await server.get(`/games/${id}`, { ...PAGE, 'If-None-Match': '"0"' }),
      await server.get('/nowhere', PAGE),
      await server.post('/games', '{', PAGE),
      await server.post('/games', ' '.repeat(70_000), PAGE),
      await server.stream(`/games/${id}/events`, PAGE),
    ]) {
      expect(headers[ALLOW]).toBe(PAGE.Origin);
      expect(listed(headers['access-control-expose-headers'])).toEqual(
        expect.arrayContaining(
          listed('ETag, Location, Idempotent-Replayed, Retry-After, Server-Time'),
        ),
      );
    }
  });
});

test("a list replaces the loopback origins, but the server's own still passes", async () => {
  const server = await startTestServer({ CORS_ORIGINS: 'https://a.example/, https://b.example' });
  expect(await mayWrite(server, 'https://a.example')).toBe(true);
  expect(await mayWrite(server, 'https://b.example')).toBe(true);
  expect(await mayWrite(server, 'http://a.example')).toBe(false);
  expect(await mayWrite(server, PAGE.Origin)).toBe(false);
  expect(await mayWrite(server, server.url)).toBe(true);

  const proxied = ['https://games.example', { 'X-Forwarded-Host': 'games.example' }];
  expect(await mayWrite(server, ...proxied)).toBe(false);
  await server.restart({ TRUST_PROXY: '1' });
  expect(await mayWrite(server, ...proxied)).toBe(true);
});

test('* lets any page write', async () => {
  expect(await mayWrite(await startTestServer({ CORS_ORIGINS: '*' }), 'https://a.example')).toBe(
    true,
  );
});
