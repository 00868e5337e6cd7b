import type { Store } from '../../store/store';
import { maskGameId } from '../secrets';
import type { Cancel, Time } from '../time';
import type { ThrottledLog } from '../throttled-log';

export const SWEEP_INTERVAL_MS = 1000;
export const SWEEP_HORIZON_MS = 3000;
const GAMES_PER_SWEEP = 1000;

/** Finds the games that will soon need the server, whichever process last touched them. */
export class Sweeper {
  private cancel: Cancel | null = null;
  private running: Promise<void> = Promise.resolve();
  private isStopped = false;

  constructor(
    private readonly store: Store,
    private readonly time: Time,
    private readonly log: ThrottledLog,
    private readonly visit: (id: string) => Promise<void>,
  ) {}

  start(): void {
    this.running = this.sweep()
      .catch((err: unknown) => this.log.warn({ err }, 'could not look for games that are due'))
      .then(() => {
        if (!this.isStopped) this.cancel = this.time.after(SWEEP_INTERVAL_MS, () => this.start());
      });
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    this.cancel?.();
    await this.running;
  }

  private async sweep(): Promise<void> {
    for (const id of await this.store.wakeups.dueBy(
      this.time.now() + SWEEP_HORIZON_MS,
      GAMES_PER_SWEEP,
    )) {
      if (this.isStopped) return;
      await this.visit(id).catch((err: unknown) =>
        this.log.warn({ err, game: maskGameId(id) }, 'could not resume the jobs of a game'),
      );
    }
  }
}
