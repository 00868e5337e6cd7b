/**
 * Computes each finished game's review once, and stores it. Reviews run one at a time, at a lower
 * priority than live games.
 */
import { LRUCache } from 'lru-cache';
import type { Game } from '../../game/game';
import { overloaded, Refusal, stopping } from '../../errors/refusal';
import type { Pool } from '../../players/pool';
import { type Review, REVIEW_VERSION, reviewGame } from '../../players/reviewer';
import type { Store } from '../../store/store';
import { KeyedQueue } from '../keyed-queue';
import type { Ledger } from '../games/ledger';
import { type Time, within } from '../time';
import type { ThrottledLog } from '../throttled-log';
import { LONGEST_WAIT_MS } from '../games/queries';
import type { WriteRetries } from '../jobs/write-retries';

export const MAX_QUEUED_REVIEWS = 16;
const MAX_UNSAVED_REVIEWS = 500;

interface Run {
  stepsDone: number;
  readonly review: Promise<Review>;
}

export type ReviewState = { readonly game: Game } & (
  { readonly review: Review } | { readonly progress: number }
);

export class Reviews {
  private readonly runs = new Map<string, Run>();
  /**
   * Finished reviews that could not be stored yet. They are served from here while the write is
   * retried.
   */
  private readonly unsaved = new LRUCache<string, Review>({ max: MAX_UNSAVED_REVIEWS });
  private readonly queue = new KeyedQueue();
  private readonly stopping = new AbortController();

  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly pool: Pool,
    private readonly time: Time,
    private readonly retries: WriteRetries,
    private readonly log: ThrottledLog,
  ) {}

  /**
   * Gives the review, or its progress if it is not ready. With `waits`, it first waits for up to
   * `LONGEST_WAIT_MS`. A caller who may read reviews but not start one passes the `refusalToStart`
   * to throw.
   */
  async get(
    id: string,
    refusalToStart: Refusal | null,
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
      : (this.unsaved.get(id) ?? (await this.store.reviews.load<Review>(key, REVIEW_VERSION)));
    if (stored) return { game, review: stored };

    const run = this.runs.get(id) ?? this.start(key, game, refusalToStart);
    const unfinished = (): ReviewState => ({
      game,
      progress: Number((run.stepsDone / Math.max(1, game.moves.length)).toFixed(2)),
    });
    if (!waits) return unfinished();

    const review = await within(this.time, LONGEST_WAIT_MS, run.review, signal);
    return review ? { game, review } : unfinished();
  }

  stop(): void {
    this.stopping.abort(stopping());
  }

  private start(key: number, game: Game, refusalToStart: Refusal | null): Run {
    if (refusalToStart) throw refusalToStart;
    if (this.runs.size >= MAX_QUEUED_REVIEWS)
      throw overloaded('reviews are waiting', MAX_QUEUED_REVIEWS);
    const { signal } = this.stopping;
    const run: Run = {
      stepsDone: 0,
      review: this.queue.run('reviews', async () => {
        const review = await reviewGame(game, async (job) => {
          signal.throwIfAborted();
          const step = await this.pool.runAdmitted('background', 'reviewMove', job, signal);
          // A search that was cut short must not be stored.
          signal.throwIfAborted();
          run.stepsDone++;
          return step;
        });
        return this.store.reviews
          .save(key, REVIEW_VERSION, review)
          .catch(() => this.saveLater(key, game.id, review));
      }),
    };
    this.runs.set(game.id, run);
    void run.review
      .catch((err: unknown) => signal.aborted || this.log.warn({ err }, 'a review failed'))
      .finally(() => this.runs.delete(game.id));
    return run;
  }

  private saveLater(key: number, id: string, review: Review): Review {
    this.unsaved.set(id, review);
    void this.retries
      .untilWritten('store a review', async () => {
        const unsaved = this.unsaved.peek(id);
        if (unsaved) await this.store.reviews.save(key, REVIEW_VERSION, unsaved);
      })
      // A review that is lost here is computed again when it is next asked for.
      .catch(() => {})
      .finally(() => this.unsaved.delete(id));
    return review;
  }
}
