import { extname, join } from 'node:path';
import { Piscina } from 'piscina';

const IDLE_MS = 10 * 60_000;
/** It is `.ts` when the server runs from source, as in the tests. */
const EXTENSION = extname(__filename);

/** Worker threads that run the default export of a module. They start when needed, and end when idle. */
export function startThreads(
  folder: string,
  module: string,
  { maxThreads, niceness }: { maxThreads: number; niceness: number },
): Piscina {
  const threads = new Piscina({
    filename: join(folder, module + EXTENSION),
    execArgv: EXTENSION === '.ts' ? ['--require', require.resolve('tsx/cjs')] : [],
    minThreads: 0,
    maxThreads,
    idleTimeout: IDLE_MS,
    // Elsewhere the setting would apply to the whole process.
    niceIncrement: process.platform === 'linux' ? niceness : 0,
    recordTiming: false,
  });
  // A thread that dies between jobs is replaced when the next one comes.
  threads.on('error', () => {});
  return threads;
}
