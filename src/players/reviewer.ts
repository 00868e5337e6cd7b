/** A game's review, made a move at a time so that other searches get their turn between. */
import type { Engine, MoveList } from '../engine/engine';
import { cellOf, Layout } from '../engine/position/geometry';
import { scoreOfLastMove, type Step, weighMove } from '../engine/review/step';
import { accuracyOf, judge, type Judgement, turningPointOf } from '../engine/review/verdicts';
import { Score, winProbability } from '../engine/score';
import type { Game } from '../game/game';
import { type Color, colorAfter } from '../rules/color';
import type { RuleName } from '../rules/rule-set';
import { moveListOf, nameCell } from './stones';

/** Stored reviews are kept by this. Raise it when the engine or the method would judge otherwise. */
export const REVIEW_VERSION = 2;

/** Limits in nodes make a review as good on a busy machine as on an idle one. */
const NODES_PER_MOVE = 40_000;
const NODES_PER_GAME = 6_000_000;

export interface ReviewedMove {
  readonly number: number;
  readonly color: Color;
  readonly point: string;
  /** Black's, after the move. */
  readonly winProbability: number;
  readonly best: string;
  readonly judgement: Judgement;
  readonly missedWin: readonly string[] | null;
  readonly allowedWin: readonly string[] | null;
}

export interface Review {
  readonly moves: readonly ReviewedMove[];
  readonly accuracy: Readonly<Record<Color, number>>;
  readonly turningPoint: number | null;
}

export interface StepJob {
  readonly rules: RuleName;
  readonly size: number;
  readonly moves: MoveList;
  /** What the last move led to, for its player; null where the game stopped undecided on the board. */
  readonly known: number | null;
  /** Whether that move ended the game by itself. */
  readonly isLast: boolean;
  readonly nodes: number;
}

export function runStep(
  engine: Engine,
  { moves, known, isLast, nodes }: StepJob,
  shouldStop: () => boolean,
): Step {
  const limits = { nodes, shouldStop };
  const after = known ?? scoreOfLastMove(engine, moves, limits);
  return weighMove(engine, moves, after, isLast, limits);
}

export async function reviewGame(
  game: Game,
  run: (job: StepJob) => Promise<Step>,
): Promise<Review> {
  const { rules, size } = game.settings;
  const moves = moveListOf(game.moves);
  const nodes = Math.min(NODES_PER_MOVE, Math.floor(NODES_PER_GAME / moves.length));
  const steps: Step[] = [];
  let known = scoreOfEnding(game);
  for (let count = moves.length; count > 0; count--) {
    const isLast = count === moves.length && known !== null;
    const step = await run({ rules, size, moves: moves.slice(0, count), known, isLast, nodes });
    const point = moves[count - 1];
    const asPlayed = {
      before: step.after,
      after: step.after,
      best: point ? cellOf(point) : Layout.NoCell,
      missedWin: null,
      allowedWin: null,
    };
    steps.unshift(count > game.progress.moveCount ? step : asPlayed);
    known = onePlyEarlier(steps[0].before);
  }
  return makeReview(game, steps);
}

function scoreOfEnding({ result }: Game): number | null {
  if (result?.reason === 'five') return Score.Win - 1;
  if (result?.reason === 'forbidden_move') return 1 - Score.Win;
  return result?.reason === 'board_full' || result?.reason === 'double_pass' ? Score.Draw : null;
}

/** The same outlook for the other side, a move before. */
const onePlyEarlier = (score: number): number =>
  Math.abs(score) > Score.Decided ? Math.sign(score) - score : 0 - score;

function makeReview(game: Game, steps: readonly Step[]): Review {
  const name = (cell: number): string => nameCell(cell, game.settings.size);
  const weighed = steps.map((step, index) => ({
    before: winProbability(step.before),
    after: winProbability(step.after),
    isBest: name(step.best) === game.moves[index].point,
    missesWin: step.missedWin !== null,
    allowsWin: step.allowedWin !== null,
    counts: index >= game.progress.moveCount,
  }));
  return {
    moves: game.moves.map(({ number, color, point }, index) => ({
      number,
      color,
      point,
      winProbability: Number(
        (colorAfter(index) === 'black' ? weighed[index].after : 1 - weighed[index].after).toFixed(
          3,
        ),
      ),
      best: name(steps[index].best),
      judgement: judge(weighed[index]),
      missedWin: steps[index].missedWin?.map(name) ?? null,
      allowedWin: steps[index].allowedWin?.map(name) ?? null,
    })),
    accuracy: { black: accuracyOf(weighed, 'black'), white: accuracyOf(weighed, 'white') },
    turningPoint: turningPointOf(weighed, game.result?.winner ?? null),
  };
}
