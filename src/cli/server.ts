/** Connects the store, the service and the HTTP listener into a running server. */
import type { Logger } from 'pino';
import { listen, type Listener } from '../http/listener';
import { Service } from '../service/service';
import type { Time } from '../service/time';
import { type Config, policyOf } from './config';
import { openStore } from './database';
import { Failure, messageOf } from './failure';
import { writeAddressFile } from './server-address';

export interface RunningServer extends Listener {
  /** What a `close` that takes too long is waiting for, in words for the log. */
  waitingFor(): string;
}

export async function startServer(
  config: Config,
  log: Logger,
  time: Time,
  policy = policyOf(config),
): Promise<RunningServer> {
  const store = await openStore(config.DATABASE_URL, { asServer: true });
  // A database that cannot be written still serves reads, and the next start tries this again.
  await store.games.tidyNameColumns().catch((err) => log.warn({ err }, 'cannot tidy stored names'));
  const { OIDC_ISSUER: issuer, OIDC_AUDIENCE: audience } = config;
  const service = new Service({
    store,
    time,
    log,
    policy,
    engines: config.ENGINES,
    openId: issuer && audience ? { issuer, audience } : undefined,
  });
  const options = {
    host: config.HOST,
    port: config.PORT,
    requestsPerMinute: config.RATE_LIMIT_PER_MINUTE,
    origins: config.CORS_ORIGINS,
    trustProxy: config.TRUST_PROXY,
    apiKey: config.API_KEY,
    adminToken: config.ADMIN_TOKEN,
  };
  const listener = await listen(service, options, log).catch(
    async (error: NodeJS.ErrnoException) => {
      await store.close();
      const cause = error.code === 'EADDRINUSE' ? 'the port is already in use' : messageOf(error);
      throw new Failure(
        `Cannot listen on ${config.HOST}:${config.PORT}: ${cause}. Set another PORT or HOST.`,
      );
    },
  );
  service.start();
  const removeAddress = await writeAddressFile(config.DATABASE_URL, listener.url);
  let isClosingPool = false;
  return {
    url: listener.url,
    // The listener has a deadline of its own, and every other step waits only for the database.
    waitingFor: () => (isClosingPool ? 'the search threads to end' : 'the database to answer'),
    async close(): Promise<void> {
      await Promise.all([service.stop(), listener.close()]);
      isClosingPool = true;
      await service.pool.close();
      isClosingPool = false;
      await removeAddress();
      await store.close();
    },
  };
}
