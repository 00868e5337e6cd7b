import type { RequestListener, ServerResponse } from 'node:http';

/** Node stops reading from a connection while its responses have too much output waiting. This is how they report it. */
type Response = ServerResponse & { _onPendingData(bytes: number): void };

/**
 * The bytes that a waiting request is counted as, besides its headers. A few hundred such requests
 * pause the connection.
 */
const REQUEST_WEIGHT = 64;

/**
 * Starts a pipelined request only when the response before it has ended. Node would start it at once,
 * and never close its response if the client hung up first, so it would keep its upload or stream slot.
 */
export function oneAtATime(serve: RequestListener): RequestListener {
  return (req, res) => {
    if (res.socket) return serve(req, res);
    // A waiting request has written nothing, so without this Node would read more of them without end.
    const weight = REQUEST_WEIGHT + `${req.url}${req.rawHeaders.join()}`.length;
    (res as Response)._onPendingData(weight);
    res.once('socket', () => {
      // Node is still handing the connection over when it sends this event.
      process.nextTick(() => {
        (res as Response)._onPendingData(-weight);
        serve(req, res);
      });
    });
  };
}
