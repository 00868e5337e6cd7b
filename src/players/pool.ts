/**
 * Worker threads for searches, in lanes that each have threads of their own, so that no kind of work
 * waits behind another. Where the system allows it, the less urgent lanes run at a lower priority.
 */
import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import { overloaded, stopping } from '../errors/refusal';
import { ThreadQueue } from './thread-queue';
import { startThreads } from './threads';
import type { Jobs } from './worker';

/**
 * The most urgent first: the computer's turns against people; analyses, hints and reviews; and games
 * between two computers.
 */
const LANES = ['live', 'background', 'exhibition'] as const;
export type Lane = (typeof LANES)[number];

const byLane = <T>(make: () => T): Record<Lane, T> => ({
  live: make(),
  background: make(),
  exhibition: make(),
});

const MAX_QUEUED_TURNS = 1000;
export const QUEUE_LIMITS: Readonly<Record<Lane, number>> = {
  live: MAX_QUEUED_TURNS,
  background: 16,
  exhibition: MAX_QUEUED_TURNS,
};
/**
 * Each lane's `nice` increment. With larger values, a search would get almost no CPU time on a busy
 * machine.
 */
const NICENESS: Readonly<Record<Lane, number>> = { live: 1, background: 5, exhibition: 5 };

/** One core is left for serving requests. */
export const THREADS_PER_LANE = Math.max(1, Math.min(8, availableParallelism() - 1));

const sharedBoolean = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

type Input<Name extends keyof Jobs> = Parameters<Jobs[Name]>[0];
type Output<Name extends keyof Jobs> = Promise<ReturnType<Jobs[Name]>>;

export class Pool {
  private readonly lanes = new Map<Lane, Piscina>();
  private readonly queues = byLane(() => new ThreadQueue(THREADS_PER_LANE));
  private readonly shouldThrottle = byLane(sharedBoolean);
  private readonly warmUps = byLane(() => 0);
  private isClosed = false;

  checkCapacity(lane: Lane): void {
    if (this.isClosed) throw stopping();
    if (this.load(lane) - this.warmUps[lane] >= THREADS_PER_LANE + QUEUE_LIMITS[lane])
      throw overloaded('searches are waiting for the engine', QUEUE_LIMITS[lane]);
  }

  /** Builds a game's tables ahead of its first search, if a thread is free to do it. */
  warmUp(lane: Lane, game: Input<'warmUp'>): void {
    if (this.load(lane) >= THREADS_PER_LANE) return;
    this.warmUps[lane]++;
    void this.runAdmitted(lane, 'warmUp', game)
      // An error can be ignored here, because the search will meet the same one and report it.
      .catch(() => {})
      .finally(() => this.warmUps[lane]--);
  }

  /**
   * Runs a job, or refuses it if the lane's queue is full. When `signal` aborts, a running job
   * returns what it has found so far, and a waiting job is rejected.
   */
  async run<Name extends keyof Jobs>(
    lane: Lane,
    name: Name,
    input: Input<Name>,
    signal?: AbortSignal,
    maxWaitMs?: number,
  ): Output<Name> {
    this.checkCapacity(lane);
    return this.runAdmitted(lane, name, input, signal, maxWaitMs);
  }

  /**
   * Runs a job without checking the queue's limit. It is for work that was accepted earlier and
   * must finish: a turn in a game, or the next move of a review.
   */
  async runAdmitted<Name extends keyof Jobs>(
    lane: Lane,
    name: Name,
    input: Input<Name>,
    signal?: AbortSignal,
    maxWaitMs?: number,
  ): Output<Name> {
    const cancelled = sharedBoolean();
    const cancel = (): void => void Atomics.store(cancelled, 0, 1);
    const release = await this.queues[lane].acquire(cancel, signal, maxWaitMs);
    // The wait was aborted, because the client disconnected or the server is stopping. Only in the
    // second case is anyone left to receive the error.
    if (!release) throw stopping();
    this.keepCoreFree();
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    try {
      if (this.isClosed) throw stopping();
      return (await this.threads(lane).run({
        name,
        input,
        cancelled,
        shouldThrottle: this.shouldThrottle[lane],
      })) as ReturnType<Jobs[Name]>;
    } finally {
      release();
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
    const options = { maxThreads: THREADS_PER_LANE, niceness: NICENESS[lane] };
    const threads = startThreads(__dirname, 'worker', options);
    this.lanes.set(lane, threads);
    return threads;
  }

  /** When searches would use every core, the less urgent lanes slow down so that requests are still served. */
  private keepCoreFree(): void {
    let running = 0;
    for (const lane of LANES) {
      running += Math.min(this.load(lane), THREADS_PER_LANE);
      Atomics.store(this.shouldThrottle[lane], 0, Number(running > THREADS_PER_LANE));
    }
  }
}
