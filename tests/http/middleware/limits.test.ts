import { once } from 'node:events';
import { request } from 'node:http';
import { OpenResponses } from '../../../src/http/open-responses';
import { MAX_UPLOADS_AT_ONCE } from '../../../src/http/upload-slots';
import { WriteQueue, tooManyWrites } from '../../../src/store/database/write-queue';
import { defer } from '../../support/cleanup';
import { expectProblem } from '../../support/client';
import { eventually } from '../../support/eventually';
import { startTestServer, useServer } from '../../support/server';

const from = (address) => ({ 'X-Forwarded-For': address });

function expectToldToRetry(reply, status, code) {
  expectProblem(reply, status, code);
  expect(reply.headers['retry-after']).toMatch(/^[1-9]\d?$/);
}

describe('the rate limit', () => {
  const server = useServer({ RATE_LIMIT_PER_MINUTE: '2', TRUST_PROXY: '1' });
  const statusFor = async (address) => (await server.get('/games', from(address))).status;
  const useUp = async (address) =>
    expect([await statusFor(address), await statusFor(address)]).toEqual([200, 200]);

  test('refuses one client, changes nothing, and lets its pages read why', async () => {
    await useUp('192.0.2.1');
    const origin = 'http://localhost:5173';
    const reply = await server.post(
      '/games',
      { visibility: 'public' },
      { ...from('192.0.2.1'), Origin: origin },
    );
    expectToldToRetry(reply, 429, 'rate_limited');
    expect(reply.headers['access-control-allow-origin']).toBe(origin);
    expect((await server.read('/games', from('192.0.2.2'))).games).toEqual([]);
    await server.read('/health', from('192.0.2.1'));
  });

  test('starts afresh after a minute', async () => {
    await useUp('192.0.2.3');
    const later = Date.now() + 60_000;
    jest.spyOn(Date, 'now').mockReturnValue(later);
    expect(await statusFor('192.0.2.3')).toBe(200);
  });

  test.each([
    ['one IPv6 network', '2001:db8:1::1', '2001:db8:1::2', 429],
    ['two IPv6 networks', '2001:db8:2::1', '2001:db8:3::1', 200],
    ['two IPv4 addresses in IPv6 form', '::ffff:192.0.2.4', '::ffff:192.0.2.5', 200],
    ['one IPv4 address on two ports', '192.0.2.8:5000', '192.0.2.8:5001', 429],
    ['one IPv6 network with a port', '[2001:db8:4::1]:5000', '2001:db8:4::2', 429],
    ['one address behind a forged one', '192.0.2.6', '192.0.2.7, 192.0.2.6', 429],
  ])('tells clients apart: %s', async (_, first, second, status) => {
    await useUp(first);
    expect(await statusFor(second)).toBe(status);
  });

  test('believes no forwarded address without TRUST_PROXY, and is published', async () => {
    const direct = await startTestServer({ RATE_LIMIT_PER_MINUTE: '1' });
    expect((await direct.read('/rules', from('192.0.2.1'))).limits.requestsPerMinute).toBe(1);
    expectProblem(await direct.get('/games', from('192.0.2.2')), 429, 'rate_limited');
  });

  test('is off at 0', async () => {
    const free = await startTestServer({ RATE_LIMIT_PER_MINUTE: '0' });
    expect((await free.read('/rules')).limits.requestsPerMinute).toBe(0);
  });
});

describe('streams', () => {
  const server = useServer({ TRUST_PROXY: '1' });

  /** Leaves room for one more, by stand-ins that cost no socket. */
  async function nearlyFill(limit, addressOf) {
    const { id } = await server.create({ moves: ['h8'] });
    const admit = jest.spyOn(OpenResponses.prototype, 'admit');
    await server.read(`/games/${id}?after=0`);
    const [open] = admit.mock.contexts;
    admit.mockRestore();
    await eventually(() => expect(open.count).toBe(0));
    const closers = [];
    defer(() => closers.forEach((close) => close()));
    const res = { once: (_, close) => closers.push(close) };
    const { limits } = await server.read('/rules');
    for (let index = 1; index < limits[limit]; index++) open.admit({ ip: addressOf(index) }, res);
    return id;
  }

  test('are limited for each client, with waits and exports, until one closes', async () => {
    const id = await nearlyFill('streamsPerClient', () => '192.0.2.1');
    const last = await server.stream(`/games/${id}/events`, from('192.0.2.1'));
    for (const path of [`/games/${id}/events`, `/games/${id}?after=1`, '/games/export'])
      expectToldToRetry(await server.get(path, from('192.0.2.1')), 429, 'rate_limited');
    await server.stream(`/games/${id}/events`, from('192.0.2.2'));
    await server.play(id, 'h9', from('192.0.2.1'));
    last.hangUp();
    await eventually(() => server.read(`/games/${id}?after=0`, from('192.0.2.1')));
  });

  test('are limited for the server', async () => {
    const id = await nearlyFill('streams', (index) => `192.0.2.${index % 100}`);
    await server.stream(`/games/${id}/events`);
    expectToldToRetry(await server.get(`/games/${id}/events`), 503, 'unavailable');
    await server.play(id, 'h9');
  });
});

describe('queues', () => {
  const server = useServer();

  test('a write that finds its queue full is told to retry, and reads go on', async () => {
    const game = await server.create();
    jest.spyOn(WriteQueue.prototype, 'submit').mockRejectedValue(tooManyWrites());
    const reply = await server.post(`/games/${game.id}/moves`, { move: 'h8' });
    expectToldToRetry(reply, 503, 'unavailable');
    expect(await server.game(game.id)).toEqual(game);
    expect(server.logLines.find((line) => line.includes('Too many'))).not.toContain('stack');
  });

  test('uploads count from their first byte, until they end or are given up', async () => {
    const uploads = Array.from({ length: MAX_UPLOADS_AT_ONCE }, () =>
      request(`${server.url}/games/import`, {
        method: 'POST',
        headers: { Expect: '100-continue' },
      }).on('error', () => {}),
    );
    defer(() => uploads.forEach((upload) => upload.destroy()));
    await Promise.all(uploads.map((upload) => once(upload, 'continue')));
    expectToldToRetry(await server.post('/games/import', 'h8h9'), 503, 'unavailable');
    uploads[0].destroy();
    await eventually(async () =>
      expect((await server.post('/games/import', 'h8h9')).status).toBe(201),
    );
  });
});
