/** The jobs that run in worker threads. */
import type { Step } from '../engine/review/step';
import type { Intent } from '../game/commands';
import type { Game } from '../game/game';
import type { Seat } from '../game/seat';
import { advise } from './adviser';
import { answer } from './analyst';
import { engineFor } from './engines';
import { LEVELS } from './levels';
import { runStep, type StepJob } from './reviewer';
import { Thinker } from './thinker';
import { chooseIntent } from './turn-play';

export interface TurnJob {
  readonly game: Game;
  readonly seat: Seat;
  readonly level: number;
  readonly timeMs: number;
  /** Epoch milliseconds. Time in the queue comes off the search, so a busy pool stays punctual. */
  readonly answerBy: number;
}

/** Enough to see the short tactics, however long the job has waited. */
const LEAST_THINKING_MS = 5;

const PAUSE_MS = 0.01;
/** A search asks about twice a millisecond, so with this it mostly sleeps. */
const GIVING_WAY_MS = 2;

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
      new Thinker(engine, LEVELS[level - 1], timeMs, Math.random, isCancelled),
    );
  },
  reviewStep: (job: StepJob, isCancelled: () => boolean): Step =>
    runStep(engineFor(job.rules, job.size), job, isCancelled),
  analysis: answer,
  hint: advise,
};

export type Jobs = typeof JOBS;

export interface Envelope {
  readonly name: keyof Jobs;
  readonly input: never;
  /** Shared memory, set to 1 to stop the search. Ending the thread would throw its warm code away. */
  readonly cancelled: Int32Array;
  /** Shared memory, 1 while this job should leave its core to others. */
  readonly givesWay: Int32Array;
}

export default function work({ name, input, cancelled, givesWay }: Envelope): unknown {
  // Asking sleeps for an instant. Whatever its priority, a thread that never sleeps keeps its core
  // for milliseconds at a time, and a request that needs that core waits as long.
  const pauseMs = (): number => (Atomics.load(givesWay, 0) === 1 ? GIVING_WAY_MS : PAUSE_MS);
  return JOBS[name](input, () => Atomics.wait(cancelled, 0, 0, pauseMs()) === 'not-equal');
}
