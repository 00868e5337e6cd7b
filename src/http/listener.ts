import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import type { Logger } from 'pino';
import type { Service } from '../service/service';
import { type AppOptions, createApp } from './app';
import { Guard, type Secrets } from './guard';
import { HEADERS_TIMEOUT_MS, REQUEST_TIMEOUT_MS } from './input';
import { Metrics } from './metrics';
import { OpenResponses } from './open-responses';
import { answerBrokenHttp } from './problems';

const SHUTDOWN_GRACE_MS = 10_000;

export interface HttpOptions extends AppOptions, Secrets {
  readonly host: string;
  readonly port: number;
  readonly requestsPerMinute: number;
}

export interface Listener {
  readonly url: string;
  /** Stops accepting, ends the streams, and lets the requests in flight finish. */
  close(): Promise<void>;
}

export async function listen(
  service: Service,
  options: HttpOptions,
  log: Logger,
): Promise<Listener> {
  const openResponses = new OpenResponses();
  const metrics = new Metrics(service, openResponses);
  const { requestsPerMinute } = options;
  const app = createApp(
    { service, openResponses, metrics, requestsPerMinute, guard: new Guard(options) },
    options,
    log,
  );
  const server = createServer(
    {
      // Node would refuse a missing Host or an odd Expect without a problem document.
      requireHostHeader: false,
      headersTimeout: HEADERS_TIMEOUT_MS,
      requestTimeout: REQUEST_TIMEOUT_MS,
      connectionsCheckingInterval: HEADERS_TIMEOUT_MS / 3,
      // Longer than the usual proxy's 60 s, so that the proxy is the one to close.
      keepAliveTimeout: 65_000,
    },
    app,
  )
    .on('checkExpectation', app)
    .on('clientError', answerBrokenHttp);
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)));
  });
  await once(server.listen({ host: options.host, port: options.port, backlog: 4096 }), 'listening');

  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${options.host.includes(':') ? `[${options.host}]` : options.host}:${port}`,
    close(): Promise<void> {
      openResponses.closeAll();
      return closeGently(server, sockets);
    },
  };
}

async function closeGently(server: Server, sockets: ReadonlySet<Socket>): Promise<void> {
  // A kept-alive connection turns idle only when its request in flight has been answered.
  const sweep = setInterval(() => {
    server.closeIdleConnections();
    // Browsers connect ahead of need, and Node does not count such a connection as idle.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }, 20);
  const force = setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE_MS);
  await once(server.close(), 'close');
  clearInterval(sweep);
  clearTimeout(force);
}
