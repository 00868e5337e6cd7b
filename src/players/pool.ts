/**
 * Worker threads for searches. Live games have threads of their own, so they never wait behind an
 * analysis, and where the system allows it the background threads also run at a lower priority.
 */
import { availableParallelism } from 'node:os';
import { extname, join } from 'node:path';
import { Piscina } from 'piscina';
import { Refusal } from '../game/refusal';
import { ThreadQueue } from './thread-queue';
import type { Jobs } from './worker';

export type Lane = 'live' | 'background';

export const QUEUE_LIMITS: Readonly<Record<Lane, number>> = { live: 1000, background: 16 };
/** No lower: on a machine that has other work, an analysis would get next to no time. */
const NICENESS: Readonly<Record<Lane, number>> = { live: 1, background: 5 };
const IDLE_MS = 10 * 60_000;

/** One core is left for serving requests. */
export const THREADS_PER_LANE = Math.max(1, Math.min(8, availableParallelism() - 1));

const EXTENSION = extname(__filename);

const sharedFlag = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

const withdrawn = (): Refusal =>
  new Refusal('unavailable', 'The search was stopped before it began. Try again shortly.');

type Input<Name extends keyof Jobs> = Parameters<Jobs[Name]>[0];
type Output<Name extends keyof Jobs> = Promise<ReturnType<Jobs[Name]>>;

export class Pool {
  private readonly lanes = new Map<Lane, Piscina>();
  private readonly queues: Record<Lane, ThreadQueue> = {
    live: new ThreadQueue(THREADS_PER_LANE),
    background: new ThreadQueue(THREADS_PER_LANE),
  };
  private readonly givesWay: Record<Lane, Int32Array> = {
    live: sharedFlag(),
    background: sharedFlag(),
  };
  private isClosed = false;

  checkRoom(lane: Lane): void {
    if (this.isClosed || this.load(lane) >= THREADS_PER_LANE + QUEUE_LIMITS[lane]) {
      throw new Refusal(
        'unavailable',
        'The engine has too many searches waiting. Try again shortly.',
      );
    }
  }

  /** Once aborted, a running job gives the little that it has found, and a waiting one is refused. */
  async run<Name extends keyof Jobs>(
    lane: Lane,
    name: Name,
    input: Input<Name>,
    signal?: AbortSignal,
    patienceMs?: number,
  ): Output<Name> {
    this.checkRoom(lane);
    return this.runAnyway(lane, name, input, signal, patienceMs);
  }

  /** For a caller that bounds its own queue, and has only one job out at a time. */
  async runAnyway<Name extends keyof Jobs>(
    lane: Lane,
    name: Name,
    input: Input<Name>,
    signal?: AbortSignal,
    patienceMs?: number,
  ): Output<Name> {
    const cancelled = sharedFlag();
    const cancel = (): void => void Atomics.store(cancelled, 0, 1);
    const leave = await this.queues[lane].enter(cancel, signal, patienceMs);
    if (!leave) throw withdrawn();
    this.keepCoreFree();
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    try {
      if (this.isClosed) throw withdrawn();
      return (await this.threads(lane).run({
        name,
        input,
        cancelled,
        givesWay: this.givesWay[lane],
      })) as ReturnType<Jobs[Name]>;
    } finally {
      leave();
      this.keepCoreFree();
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** The jobs that are running or waiting. */
  load(lane: Lane): number {
    return this.queues[lane].load;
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

  /** When the two lanes together would take the core left for requests, the background slows down. */
  private keepCoreFree(): void {
    const running = (lane: Lane): number => Math.min(this.load(lane), THREADS_PER_LANE);
    Atomics.store(
      this.givesWay.background,
      0,
      Number(running('live') + running('background') > THREADS_PER_LANE),
    );
  }
}
