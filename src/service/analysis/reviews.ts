/**
 * Computes each finished game's review once, and stores it. Reviews run one at a time, at a lower
 * priority than live games.
 */
import { LRUCache } from 'lru-cache';
import type { Game } from '../../game/game';
import { overloaded, Refusal, stopping } from '../../errors/refusal';
import type { Pool } from '../../players/pool';
import { type Review, REVIEW_VERSION } from '../../players/reviewer';
import type { NewPuzzle } from '../../store/puzzles/puzzle-rows';
import type { Store } from '../../store/store';
import { KeyedQueue } from '../keyed-queue';
import type { Ledger } from '../games/ledger';
import { type Time, within } from '../time';
import type { ThrottledLog } from '../throttled-log';
import { LONGEST_WAIT_MS } from '../games/queries';
import type { WriteRetries } from '../jobs/write-retries';
import { type Findings, reviewWithPuzzles } from './findings';

export const MAX_QUEUED_REVIEWS = 16;
const MAX_UNSAVED_REVIEWS = 500;

/** `puzzles` is set only while they could not be stored yet. */
interface Finished {
  readonly review: Review;
  readonly puzzles?: readonly NewPuzzle[];
}

interface Run {
  stepsDone: number;
  readonly finished: Promise<Finished>;
}

export type ReviewState = { readonly game: Game } & (Finished | { readonly progress: number });

export class Reviews {
  private readonly runs = new Map<string, Run>();
  /**
   * Finished reviews that could not be stored yet. They are served from here while the write is
   * retried.
   */
  private readonly unsaved = new LRUCache<string, Findings>({ max: MAX_UNSAVED_REVIEWS });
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
    const known = this.runs.has(id) ? null : (this.unsaved.get(id) ?? (await this.load(key)));
    if (known) return { game, ...known };

    const run = this.runs.get(id) ?? this.start(key, game, refusalToStart);
    const unfinished = (): ReviewState => ({
      game,
      // The puzzles are still to be found when the last move has been reviewed.
      progress: Math.min(0.99, Number((run.stepsDone / Math.max(1, game.moves.length)).toFixed(2))),
    });
    if (!waits) return unfinished();

    const finished = await within(this.time, LONGEST_WAIT_MS, run.finished, signal);
    return finished ? { game, ...finished } : unfinished();
  }

  stop(): void {
    this.stopping.abort(stopping());
  }

  private async load(key: number): Promise<Finished | null> {
    const review = await this.store.reviews.load<Review>(key, REVIEW_VERSION);
    return review && { review };
  }

  private start(key: number, game: Game, refusalToStart: Refusal | null): Run {
    if (refusalToStart) throw refusalToStart;
    if (this.runs.size >= MAX_QUEUED_REVIEWS)
      throw overloaded('reviews are waiting', MAX_QUEUED_REVIEWS);
    const { signal } = this.stopping;
    const run: Run = {
      stepsDone: 0,
      finished: this.queue.run('reviews', async () => {
        const findings = await reviewWithPuzzles(game, this.pool, signal, () => run.stepsDone++);
        return this.store.reviews
          .save(key, REVIEW_VERSION, findings)
          .then((review) => ({ review }))
          .catch(() => this.saveLater(key, game.id, findings));
      }),
    };
    this.runs.set(game.id, run);
    void run.finished
      .catch((err: unknown) => signal.aborted || this.log.warn({ err }, 'a review failed'))
      .finally(() => this.runs.delete(game.id));
    return run;
  }

  private saveLater(key: number, id: string, findings: Findings): Findings {
    this.unsaved.set(id, findings);
    void this.retries
      .untilWritten('store a review', async () => {
        const unsaved = this.unsaved.peek(id);
        if (unsaved) await this.store.reviews.save(key, REVIEW_VERSION, unsaved);
      })
      // A review that is lost here is computed again when it is next asked for.
      .catch(() => {})
      .finally(() => this.unsaved.delete(id));
    return findings;
  }
}
