import type { RequestListener } from 'node:http';
import type { Socket } from 'node:net';

export const MAX_PIPELINED_REQUESTS = 1000;

/**
 * Starts a pipelined request only when the response before it has ended. Node would start it at once,
 * and never close its response if the client hung up first, so it would keep its upload or stream slot.
 */
export function oneAtATime(serve: RequestListener): RequestListener {
  const waiting = new WeakMap<Socket, number>();
  return (req, res) => {
    if (res.socket) return serve(req, res);
    const { socket } = req;
    const count = (waiting.get(socket) ?? 0) + 1;
    if (count > MAX_PIPELINED_REQUESTS) return void socket.destroy();
    waiting.set(socket, count);
    res.once('socket', () => {
      waiting.set(socket, (waiting.get(socket) ?? 1) - 1);
      // Node is still handing the connection over when it sends this event.
      process.nextTick(serve, req, res);
    });
  };
}
