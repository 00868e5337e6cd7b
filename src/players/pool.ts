/**
 * Worker threads for searches. Live games have threads of their own, so they never wait behind an
 * analysis, and where the system allows it the background threads also run at a lower priority.
 */
import { availableParallelism } from 'node:os';
import { extname, join } from 'node:path';
import { Piscina } from 'piscina';
import { Refusal } from '../game/refusal';
import type { Jobs } from './worker';

export type Lane = 'live' | 'background';

export const QUEUE_LIMITS: Readonly<Record<Lane, number>> = { live: 1000, background: 16 };
const NICENESS: Readonly<Record<Lane, number>> = { live: 5, background: 19 };
const IDLE_MS = 10 * 60_000;

/** One core is left for serving requests. */
export const THREADS_PER_LANE = Math.max(1, Math.min(8, availableParallelism() - 1));

const EXTENSION = extname(__filename);

export class Pool {
  private readonly lanes = new Map<Lane, Piscina>();
  private readonly unfinished: Record<Lane, number> = { live: 0, background: 0 };
  private isClosed = false;

  checkRoom(lane: Lane): void {
    if (this.isClosed || this.unfinished[lane] >= THREADS_PER_LANE + QUEUE_LIMITS[lane]) {
      throw new Refusal(
        'unavailable',
        'The engine has too many searches waiting. Try again shortly.',
      );
    }
  }

  /** An aborted job ends at once, with the little that it has found. */
  async run<Name extends keyof Jobs>(
    lane: Lane,
    name: Name,
    input: Parameters<Jobs[Name]>[0],
    signal?: AbortSignal,
  ): Promise<ReturnType<Jobs[Name]>> {
    this.checkRoom(lane);
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    const cancel = (): void => void Atomics.store(cancelled, 0, 1);
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    this.unfinished[lane]++;
    try {
      return (await this.threads(lane).run({ name, input, cancelled })) as ReturnType<Jobs[Name]>;
    } finally {
      this.unfinished[lane]--;
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** The jobs that are running or waiting. */
  load(lane: Lane): number {
    return this.unfinished[lane];
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.lanes.values()].map((threads) => threads.destroy()));
  }

  /** Started on first use: a server where only people play has no threads. */
  threads(lane: Lane): Piscina {
    const running = this.lanes.get(lane);
    if (running) return running;
    const threads = new Piscina({
      filename: join(__dirname, `worker${EXTENSION}`),
      execArgv: EXTENSION === '.ts' ? ['--require', require.resolve('tsx/cjs')] : [],
      minThreads: 0,
      maxThreads: THREADS_PER_LANE,
      idleTimeout: IDLE_MS,
      // Elsewhere the setting would apply to the whole process.
      niceIncrement: process.platform === 'linux' ? NICENESS[lane] : 0,
      recordTiming: false,
    });
    // A thread that dies between jobs is replaced when the next one comes.
    threads.on('error', () => {});
    this.lanes.set(lane, threads);
    return threads;
  }
}
