/** The jobs that run in worker threads. */
import type { MoveAssessment } from '../engine/review/assess-move';
import type { Intent } from '../game/commands';
import type { Game } from '../game/game';
import type { Seat } from '../game/seat';
import { advise } from './adviser';
import { analysePosition } from './analyst';
import { engineFor } from './engines';
import { LEVELS } from './levels';
import { examinePosition } from './puzzles/finder';
import { judgeAttempt } from './puzzles/judge';
import { reviewMove, type MoveReviewJob } from './reviewer';
import { TimedSearcher } from './timed-searcher';
import { chooseIntent } from './turn-play';

export interface TurnJob {
  readonly game: Game;
  readonly seat: Seat;
  readonly level: number;
  readonly timeMs: number;
  /**
   * The deadline, in epoch milliseconds. Time spent in the queue shortens the search, so moves stay
   * on time when the pool is busy.
   */
  readonly answerBy: number;
}

/** Enough to see the short tactics, however long the job has waited. */
const LEAST_THINKING_MS = 5;

const PAUSE_MS = 0.01;
/**
 * A search checks for cancellation about twice a millisecond, so with this pause it sleeps most of
 * the time.
 */
const THROTTLED_PAUSE_MS = 2;

const JOBS = {
  warmUp({ rules, size }: Pick<Game['settings'], 'rules' | 'size'>): void {
    engineFor(rules, size);
  },
  turn(
    { game, seat, level, timeMs: wantedMs, answerBy }: TurnJob,
    isCancelled: () => boolean,
  ): Intent {
    const engine = engineFor(game.settings.rules, game.settings.size);
    // A weak level must not profit from a stronger one's searches of the same position.
    if (level < LEVELS.length) engine.forget();
    const timeMs = Math.min(wantedMs, Math.max(LEAST_THINKING_MS, answerBy - Date.now()));
    return chooseIntent(
      game,
      seat,
      new TimedSearcher(engine, LEVELS[level - 1], timeMs, Math.random, isCancelled),
    );
  },
  reviewMove: (job: MoveReviewJob, isCancelled: () => boolean): MoveAssessment =>
    reviewMove(engineFor(job.rules, job.size), job, isCancelled),
  analysis: analysePosition,
  hint: advise,
  examinePosition,
  judgeAttempt,
};

export type Jobs = typeof JOBS;

export interface JobMessage {
  readonly name: keyof Jobs;
  readonly input: never;
  /**
   * Shared memory, set to 1 to stop the search. Terminating the thread instead would lose its
   * optimised code.
   */
  readonly cancelled: Int32Array;
  /** Shared memory, 1 while this job should leave its core to others. */
  readonly shouldThrottle: Int32Array;
}

export default function work({ name, input, cancelled, shouldThrottle }: JobMessage): unknown {
  // Each check for cancellation also sleeps briefly. A thread that never sleeps keeps its core for
  // milliseconds at a time, whatever its priority, and would delay requests by that long.
  const pauseMs = (): number =>
    Atomics.load(shouldThrottle, 0) === 1 ? THROTTLED_PAUSE_MS : PAUSE_MS;
  return JOBS[name](input, () => Atomics.wait(cancelled, 0, 0, pauseMs()) === 'not-equal');
}
