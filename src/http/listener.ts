import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import type { Service } from '../service/service';
import { FloodBrake } from './accounts/flood-brake';
import { type AppOptions, createApp } from './app';
import { Connections } from './connections';
import type { Secrets } from './credentials';
import { HEADERS_TIMEOUT_MS, REQUEST_TIMEOUT_MS } from './request-limits';
import { messageClassesOf } from './message-classes';
import { Metrics } from './server/metrics';
import { OpenResponses } from './open-responses';
import { oneAtATime } from './middleware/pipelining';
import { UploadSlots } from './upload-slots';
import { answerBrokenHttp } from './problems/answer';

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
    {
      service,
      openResponses,
      metrics,
      floodBrake: new FloodBrake(),
      requestsPerMinute,
      secrets: options,
      uploadSlots: new UploadSlots(),
    },
    options,
    log,
  );
  const serve = oneAtATime(app);
  const server = createServer(
    {
      ...messageClassesOf(app),
      // Node would refuse a missing Host or an odd Expect without a problem document.
      requireHostHeader: false,
      headersTimeout: HEADERS_TIMEOUT_MS,
      requestTimeout: REQUEST_TIMEOUT_MS,
      connectionsCheckingInterval: HEADERS_TIMEOUT_MS / 3,
      // Longer than the usual proxy's 60 s, so that the proxy is the one to close.
      keepAliveTimeout: 65_000,
    },
    serve,
  )
    .on('checkExpectation', serve)
    .on('clientError', answerBrokenHttp);
  const connections = new Connections(server, service.time);
  await once(server.listen({ host: options.host, port: options.port, backlog: 4096 }), 'listening');

  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${options.host.includes(':') ? `[${options.host}]` : options.host}:${port}`,
    close(): Promise<void> {
      openResponses.closeAll();
      return connections.close();
    },
  };
}
