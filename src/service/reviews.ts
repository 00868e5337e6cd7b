/** Reviews: computed once, one game at a time, behind live games, and stored. */
import type { Logger } from 'pino';
import type { Game } from '../game/game';
import { Refusal } from '../game/refusal';
import type { Pool } from '../players/pool';
import { type Review, REVIEW_VERSION, reviewGame } from '../players/reviewer';
import type { Store } from '../store/store';
import { KeyedQueue } from './keyed-queue';
import type { Ledger } from './ledger';
import type { Time } from './time';
import { LONGEST_WAIT_MS } from './watch';

export const MAX_QUEUED_REVIEWS = 16;

interface Run {
  stepsDone: number;
  readonly review: Promise<Review>;
}

export type ReviewState = { readonly game: Game } & (
  { readonly review: Review } | { readonly progress: number }
);

export class Reviews {
  private readonly runs = new Map<string, Run>();
  private readonly queue = new KeyedQueue();
  private readonly stopping = new AbortController();

  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly pool: Pool,
    private readonly time: Time,
    private readonly log: Logger,
  ) {}

  /**
   * The review, or how far it has come: after the longest wait, or at once unless the caller `waits`.
   * `mayStart` throws if the caller may not.
   */
  async get(
    id: string,
    mayStart: () => void,
    signal: AbortSignal,
    waits = true,
  ): Promise<ReviewState> {
    const { key, game } = await this.ledger.read(id);
    if (!game.result)
      throw new Refusal(
        'game_not_finished',
        'A game is reviewed once it is finished. Until then, ask for a hint.',
      );
    const stored = this.runs.has(id)
      ? null
      : await this.store.reviews.load<Review>(key, REVIEW_VERSION);
    if (stored) return { game, review: stored };

    const run = this.runs.get(id) ?? this.start(key, game, mayStart);
    const unfinished = (): ReviewState => ({
      game,
      progress: Number((run.stepsDone / Math.max(1, game.moves.length)).toFixed(2)),
    });
    if (!waits) return unfinished();

    let cancel = (): void => {};
    const impatience = new Promise<null>((resolve) => {
      cancel = this.time.after(signal.aborted ? 0 : LONGEST_WAIT_MS, () => resolve(null));
      signal.addEventListener('abort', () => resolve(null));
    });
    const review = await Promise.race([run.review, impatience]).finally(cancel);
    return review ? { game, review } : unfinished();
  }

  stop(): void {
    this.stopping.abort(new Refusal('unavailable', 'The server is stopping. Ask again shortly.'));
  }

  private start(key: number, game: Game, mayStart: () => void): Run {
    mayStart();
    if (this.runs.size >= MAX_QUEUED_REVIEWS)
      throw new Refusal('unavailable', 'Too many reviews are waiting. Try again shortly.');
    const { signal } = this.stopping;
    const run: Run = {
      stepsDone: 0,
      review: this.queue.run('reviews', async () => {
        const review = await reviewGame(game, async (job) => {
          signal.throwIfAborted();
          const step = await this.pool.runAnyway('background', 'reviewStep', job, signal);
          // A search that was cut short must not be stored.
          signal.throwIfAborted();
          run.stepsDone++;
          return step;
        });
        return this.store.reviews.keep(key, REVIEW_VERSION, review);
      }),
    };
    this.runs.set(game.id, run);
    void run.review
      .catch((err: unknown) => signal.aborted || this.log.warn({ err }, 'a review failed'))
      .finally(() => this.runs.delete(game.id));
    return run;
  }
}
