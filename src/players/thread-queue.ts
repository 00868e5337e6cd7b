/**
 * Decides which job gets a thread next. Piscina's own queue is not used, because a job that can be
 * aborted there has its thread terminated if it has already started.
 */
interface Job {
  /** Makes the running job answer with what it has. */
  readonly finishEarly: () => void;
  readonly start: () => void;
  isOverdue: boolean;
}

export class ThreadQueue {
  /** Both sets are in insertion order, so the oldest job comes first. */
  private readonly running = new Set<Job>();
  private readonly waiting = new Set<Job>();

  constructor(private readonly threads: number) {}

  get load(): number {
    return this.running.size + this.waiting.size;
  }

  /**
   * Waits for a thread and returns the function that releases it, or null if `signal` aborts first.
   * After `maxWaitMs`, the job moves to the front and the oldest running job is told to finish
   * early, so that a long search cannot make the computer lose another game on time.
   */
  acquire(
    finishEarly: () => void,
    signal?: AbortSignal,
    maxWaitMs?: number,
  ): Promise<(() => void) | null> {
    return new Promise((resolve) => {
      const timer =
        maxWaitMs === undefined ? undefined : setTimeout(() => this.promote(job), maxWaitMs);
      const settle = (release: (() => void) | null): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', withdraw);
        this.waiting.delete(job);
        resolve(release);
      };
      const withdraw = (): void => settle(null);
      const job: Job = {
        finishEarly,
        isOverdue: false,
        start: () => {
          this.running.add(job);
          settle(() => this.release(job));
        },
      };
      if (this.running.size < this.threads) return job.start();
      if (signal?.aborted) return withdraw();
      this.waiting.add(job);
      signal?.addEventListener('abort', withdraw);
    });
  }

  private promote(job: Job): void {
    job.isOverdue = true;
    const [oldest] = this.running;
    oldest.finishEarly();
  }

  private release(job: Job): void {
    this.running.delete(job);
    const waiting = [...this.waiting];
    (waiting.find(({ isOverdue }) => isOverdue) ?? waiting.at(0))?.start();
  }
}
