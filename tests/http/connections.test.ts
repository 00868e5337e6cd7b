/** Clients that pipeline requests, or stop reading. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { UNREAD_CHECK_MS, UNREAD_LIMIT_MS } from '../../src/http/connections';
import { oneAtATime } from '../../src/http/middleware/pipelining';
import { Archive } from '../../src/service/archive/archive';
import { MAX_UPLOADS_AT_ONCE } from '../../src/http/upload-slots';
import { defer } from '../support/cleanup';
import { eventually } from '../support/eventually';
import { useServer } from '../support/server';

const server = useServer();

const request = (line, body = '', more = '') =>
  `${line} HTTP/1.1\r\nHost: localhost\r\n${more}Content-Length: ${body.length}\r\n\r\n${body}`;

function send(requests) {
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1').on('error', () => {});
  defer(() => socket.destroy());
  socket.write(requests.join(''));
  return socket;
}

const openResponses = async () =>
  Number(/^gomoku_open_responses (\d+)/m.exec((await server.get('/metrics')).text)[1]);
const untilOpen = (count) => eventually(async () => expect(await openResponses()).toBe(count));

describe('pipelined requests', () => {
  test('are served in order', async () => {
    const { id } = await server.create();
    const moves = ['h8', 'h9', 'h10'].map((move) =>
      request(`POST /games/${id}/moves`, JSON.stringify({ move })),
    );
    const answers = await text(
      send([...moves, request(`GET /games/${id}`, '', 'Connection: close\r\n')]),
    );
    expect(answers.match(/(?<=ETag: ")\d/g)).toEqual(['1', '2', '3', '3']);
  });

  test('hold no slot behind a stream, before or after the client hangs up', async () => {
    const stream = request(`GET /games/${(await server.create()).id}/events`);
    const uploads = Array(MAX_UPLOADS_AT_ONCE).fill(request('POST /games/import', 'h8 i9'));
    const socket = send([stream, ...uploads, stream, stream]);
    await once(socket, 'data');
    expect((await server.post('/games/import', 'h8 i9')).status).toBe(201);
    expect(await openResponses()).toBe(1);
    socket.destroy();
    await untilOpen(0);
  });

  test('are all answered, however many', async () => {
    const last = request('GET /games/none', '', 'Connection: close\r\n');
    const answers = await text(send([...Array(1500).fill(request('GET /games/none')), last]));
    expect(answers.match(/HTTP\/1.1 404/g)).toHaveLength(1501);
  });

  test('stop being read while they pile up behind a stream', async () => {
    const endless = createServer(oneAtATime(() => {})).listen(0, '127.0.0.1');
    defer(() => endless.close().closeAllConnections());
    await once(endless, 'listening');
    let parsed = 0;
    endless.on('request', () => parsed++);
    const client = connect(endless.address().port, '127.0.0.1').on('error', () => {});
    defer(() => client.destroy());
    client.write(request('GET /', '', `Cookie: ${'x'.repeat(10_000)}\r\n`).repeat(200));
    const [socket] = await once(endless, 'connection');
    await eventually(() => expect(socket.isPaused()).toBe(true));
    expect(parsed).toBeLessThan(30);
  });
});

test.each(['identity', 'gzip'])(
  'an upload in the encoding %s frees its slot when the client hangs up half-way',
  async (encoding) => {
    const headers = `Expect: 100-continue\r\nContent-Encoding: ${encoding}\r\n`;
    const unfinished = request('POST /games/import', 'h8 i9', headers).slice(0, -'h8 i9'.length);
    const sockets = Array.from({ length: MAX_UPLOADS_AT_ONCE }, () => send([unfinished]));
    await Promise.all(sockets.map((socket) => once(socket, 'data')));
    expect((await server.post('/games/import', 'h8 i9')).status).toBe(503);
    for (const socket of sockets) socket.destroy();
    await eventually(async () =>
      expect((await server.post('/games/import', 'h8 i9')).status).toBe(201),
    );
  },
);

describe('a bulk export', () => {
  const CHECKS = UNREAD_LIMIT_MS / UNREAD_CHECK_MS;
  /** So long that a slow reader never gets to the end of one write. */
  const LINE = `${'x'.repeat(60_000_000)}\n`;

  /** An export too long for the system's buffers, once it has filled them. */
  async function blockedExport() {
    async function* endless() {
      for (;;) yield LINE;
    }
    const file = { fileName: 'games.jsonl', mediaType: 'application/x-ndjson', pieces: endless() };
    jest.spyOn(Archive.prototype, 'exportAll').mockReturnValue(file);
    const socket = send([request('GET /games/export')]);
    await untilOpen(1);
    return socket;
  }

  async function passChecks(count) {
    for (let check = 0; check < count; check++) {
      await server.passTime(UNREAD_CHECK_MS);
      await openResponses();
    }
  }

  test('that nobody reads is closed after a minute, while a quiet stream stays open', async () => {
    await blockedExport();
    await server.stream(`/games/${(await server.create()).id}/events`);
    await passChecks(CHECKS - 1);
    expect(await openResponses()).toBe(2);
    await eventually(async () => {
      await passChecks(1);
      expect(await openResponses()).toBe(1);
    });
  });

  test('that is read slowly stays open', async () => {
    await untilOpen(0);
    const socket = await blockedExport();
    for (let round = 0; round < 3; round++) {
      await passChecks(CHECKS - 1);
      // More than the system's buffers hold, so the server sees that some of it has gone.
      for (let taken = 0; taken < 12_000_000; await nextTurn()) taken += socket.read()?.length ?? 0;
    }
    expect(await openResponses()).toBe(1);
  });
});
