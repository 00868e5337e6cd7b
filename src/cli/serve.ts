import { SystemTime } from '../service/time';
import { loadConfig } from './config';
import { collectGarbageSooner } from './heap';
import { createLog } from './log';
import { type RunningServer, startServer } from './server';

/** Running requests get 10 seconds to finish, and the database 5 more to close. */
const STOP_DEADLINE_MS = 15_000;

export async function serve(): Promise<void> {
  collectGarbageSooner();
  const config = loadConfig();
  const log = createLog(config.LOG_LEVEL);
  // The handlers stay installed after the first signal, because npm forwards the terminal's Ctrl-C
  // and so one key press arrives twice.
  const stopSignal = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  let server: RunningServer | undefined = undefined;

  // A frozen database can hold up the start as well as the stop, so the deadline covers both.
  void stopSignal.then(() => {
    setTimeout(() => {
      const awaited = server?.waitingFor() ?? 'the database to open';
      log.error(
        `still waiting for ${awaited} ${STOP_DEADLINE_MS / 1000} s after the signal to stop; exiting, with every acknowledged write stored`,
      );
      process.exit(1);
    }, STOP_DEADLINE_MS).unref();
  });

  server = await startServer(config, log, new SystemTime());
  log.info(`listening on ${server.url}, with the API's manual at ${server.url}/docs`);
  await stopSignal;
  log.info('stopping');
  await server.close();
}
