import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { eventually } from '../support/eventually';
import { useServer } from '../support/server';

// Node keeps these timers itself, so they are shortened and not moved by hand.
jest.mock('../../src/http/request-limits', () => ({
  ...jest.requireActual('../../src/http/request-limits'),
  HEADERS_TIMEOUT_MS: 1500,
  REQUEST_TIMEOUT_MS: 1500,
}));

const server = useServer();

function sendOnly(start) {
  const { hostname, port } = new URL(server.url);
  const socket = connect(Number(port), hostname);
  socket.write(start);
  return text(socket);
}

test('a request that never arrives whole is cut off with 408, while a stream stays', async () => {
  const { id } = await server.create();
  const stream = await server.stream(`/games/${id}/events`);
  const head = `POST /games/${id}/moves HTTP/1.1\r\nHost: localhost\r\n`;
  const answers = await Promise.all(
    ['', head, `${head}Content-Length: 99\r\n\r\n{"move":"a1"}`].map(sendOnly),
  );
  for (const answer of answers)
    expect(answer).toMatch(/^HTTP\/1.1 408 .*application\/problem\+json.*whole in time/s);

  await eventually(() => expect(server.logLines.join()).toMatch(/moves","status":4\d\d/));
  await server.play(id, 'h8');
  await stream.next();
  expect((await stream.next()).events).toMatchObject([{ version: 1, point: 'h8' }]);
});
