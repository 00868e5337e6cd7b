/** A reader slower than the game. A real socket would first need megabytes to fill its buffers. */
import { Writable } from 'node:stream';
import { EventStream } from '../../src/http/event-stream';
import { GameFeed } from '../../src/http/games/feeds';
import { by, given } from '../game/scenario';
import { ManualTime } from '../support/manual-time';

function slowReader() {
  const written = [];
  let acknowledge;
  const res = new Writable({
    highWaterMark: 1,
    write(chunk, _encoding, done) {
      written.push(chunk.toString());
      acknowledge = done;
    },
  });
  const time = new ManualTime();
  const feed = new GameFeed(time, 0);
  const connection = new EventStream(Object.assign(res, { writeHead() {} }), time, feed, false);
  const stopping = new AbortController();
  connection.open(stopping.signal);
  const stream = {
    show: (game) => (feed.update(game), connection.flush()),
    close: () => stopping.abort(),
  };
  const versions = () =>
    written.map((frame) => JSON.parse(frame.split('data: ')[1]).events.map((e) => e.version));
  stream.show(given({}, 'h8').game);
  return { res, time, stream, versions, catchUp: () => acknowledge() };
}

test('holds no growing buffer, and later gets all that it missed in one message', () => {
  const { res, time, stream, versions, catchUp } = slowReader();
  const buffered = res.writableLength;
  for (const moves of ['h8 a1', 'h8 a1 a2', 'h8 a1 a2 a3']) stream.show(given({}, moves).game);
  time.advance(15_000);
  expect(res.writableLength).toBe(buffered);
  catchUp();
  expect(versions()).toEqual([[1], [2, 3, 4]]);
});

test('gets the end of the game before the end of the stream', () => {
  const { res, stream, versions, catchUp } = slowReader();
  stream.show(given({}, 'h8', by('player1', 'resign')).game);
  expect(res.writableEnded).toBe(false);
  catchUp();
  catchUp();
  expect([versions(), res.writableEnded]).toEqual([[[1], [2]], true]);
});

test('does not hold up a stopping server', () => {
  const { res, time, stream } = slowReader();
  stream.close();
  expect([res.destroyed, time.delays()]).toEqual([true, []]);
});
