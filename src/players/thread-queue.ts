/**
 * Who gets a thread next. It is kept outside Piscina, which can withdraw a job only by being ready
 * to end its thread.
 */
interface Job {
  /** Makes the running job answer with what it has. */
  readonly hurry: () => void;
  readonly start: () => void;
  isImpatient: boolean;
}

export class ThreadQueue {
  /** Both oldest first. */
  private readonly running = new Set<Job>();
  private readonly waiting = new Set<Job>();

  constructor(private readonly threads: number) {}

  get load(): number {
    return this.running.size + this.waiting.size;
  }

  /**
   * Waits for a thread, and gives the function that frees it; null if `signal` aborts first. After
   * `patienceMs` the job goes first and hurries another, so a long search cannot flag a short clock.
   */
  enter(
    hurry: () => void,
    signal?: AbortSignal,
    patienceMs?: number,
  ): Promise<(() => void) | null> {
    return new Promise((resolve) => {
      const timer =
        patienceMs === undefined ? undefined : setTimeout(() => this.putFirst(job), patienceMs);
      const settle = (leave: (() => void) | null): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', withdraw);
        this.waiting.delete(job);
        resolve(leave);
      };
      const withdraw = (): void => settle(null);
      const job: Job = {
        hurry,
        isImpatient: false,
        start: () => {
          this.running.add(job);
          settle(() => this.leave(job));
        },
      };
      if (this.running.size < this.threads) return job.start();
      if (signal?.aborted) return withdraw();
      this.waiting.add(job);
      signal?.addEventListener('abort', withdraw);
    });
  }

  private putFirst(job: Job): void {
    job.isImpatient = true;
    const [oldest] = this.running;
    oldest.hurry();
  }

  private leave(job: Job): void {
    this.running.delete(job);
    const waiting = [...this.waiting];
    (waiting.find(({ isImpatient }) => isImpatient) ?? waiting.at(0))?.start();
  }
}
