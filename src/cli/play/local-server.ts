import type { Listener } from '../../http/listener';
import { SystemTime } from '../../service/time';
import { DatabaseInUse } from '../../store/database/sqlite/lock';
import { loadConfig, policyOf } from '../config';
import { createLog } from '../log';
import { startServer } from '../server';
import { readAddressFile } from '../server-address';

/**
 * Starts a server in this process on the configured database. If another server has already locked
 * that database, returns that server's address instead.
 */
export async function localServer(): Promise<Listener & { readonly apiKey?: string }> {
  const config = loadConfig();
  const apiKey = config.API_KEY;

  const own = { ...config, PORT: 0, HOST: '127.0.0.1' };
  try {
    // Its games may later be served to others, so the configured server's policy holds.
    return {
      ...(await startServer(own, createLog('silent'), new SystemTime(), policyOf(config))),
      apiKey,
    };
  } catch (error) {
    const url =
      error instanceof Error &&
      error.cause instanceof DatabaseInUse &&
      (await readAddressFile(config.DATABASE_URL));
    if (!url) throw error;
    return { url, apiKey, close: () => Promise.resolve() };
  }
}
