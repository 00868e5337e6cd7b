import { SystemTime } from '../service/time';
import { loadConfig } from './config';
import { collectGarbageSooner } from './heap';
import { createLog } from './log';
import { startServer } from './server';

export async function serve(): Promise<void> {
  collectGarbageSooner();
  const config = loadConfig();
  const log = createLog(config.LOG_LEVEL);
  // The handlers stay: npm passes on the terminal's Ctrl-C, so one press arrives twice.
  const stopSignal = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  const server = await startServer(config, log, new SystemTime());
  log.info(`listening on ${server.url}, with the API's manual at ${server.url}/docs`);
  await stopSignal;
  log.info('stopping');
  await server.close();
}
