/** Reviews a game with one job for each move, so that other searches can run in between. */
import type { Engine, MoveList } from '../engine/engine';
import { cellOf, Layout } from '../engine/position/geometry';
import { scoreOfLastMove, type MoveAssessment, assessMove } from '../engine/review/assess-move';
import { accuracyOf, judge, type Judgement, turningPointOf } from '../engine/review/verdicts';
import { Score, winProbability } from '../engine/score';
import type { Game } from '../game/game';
import { type Color, colorAfter } from '../rules/color';
import type { RuleName } from '../rules/rule-set';
import { moveListOf, nameCell } from './stones';

/**
 * Reviews are stored under this version. Increase it when a change to the engine or the method
 * would give different judgements.
 */
export const REVIEW_VERSION = 2;

/** Limits in nodes make a review as good on a busy machine as on an idle one. */
const NODES_PER_MOVE = 40_000;
const NODES_PER_GAME = 6_000_000;

export interface ReviewedMove {
  readonly number: number;
  readonly color: Color;
  readonly point: string;
  /** Black's chance of winning after the move. */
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

export interface MoveReviewJob {
  readonly rules: RuleName;
  readonly size: number;
  readonly moves: MoveList;
  /**
   * The score after the last of `moves`, for its player. It is null for a game's final move when
   * the board does not show the result.
   */
  readonly scoreAfter: number | null;
  /** Whether that move ended the game by itself. */
  readonly isLast: boolean;
  readonly nodes: number;
}

export function reviewMove(
  engine: Engine,
  { moves, scoreAfter, isLast, nodes }: MoveReviewJob,
  shouldStop: () => boolean,
): MoveAssessment {
  const limits = { nodes, shouldStop };
  const after = scoreAfter ?? scoreOfLastMove(engine, moves, limits);
  return assessMove(engine, moves, after, isLast, limits);
}

export async function reviewGame(
  game: Game,
  run: (job: MoveReviewJob) => Promise<MoveAssessment>,
): Promise<Review> {
  const { rules, size } = game.settings;
  const moves = moveListOf(game.moves);
  const nodes = Math.min(NODES_PER_MOVE, Math.floor(NODES_PER_GAME / moves.length));
  const assessments: MoveAssessment[] = [];
  let scoreAfter = scoreOfEnding(game);
  for (let count = moves.length; count > 0; count--) {
    const isLast = count === moves.length && scoreAfter !== null;
    const assessment = await run({
      rules,
      size,
      moves: moves.slice(0, count),
      scoreAfter,
      isLast,
      nodes,
    });
    const point = moves[count - 1];
    const asPlayed = {
      before: assessment.after,
      after: assessment.after,
      best: point ? cellOf(point) : Layout.NoCell,
      missedWin: null,
      allowedWin: null,
    };
    assessments.unshift(count > game.progress.moveCount ? assessment : asPlayed);
    scoreAfter = onePlyEarlier(assessments[0].before);
  }
  return makeReview(game, assessments);
}

function scoreOfEnding({ result }: Game): number | null {
  if (result?.reason === 'five') return Score.Win - 1;
  if (result?.reason === 'forbidden_move') return 1 - Score.Win;
  return result?.reason === 'board_full' || result?.reason === 'double_pass' ? Score.Draw : null;
}

/**
 * Converts a score to the opponent's point of view one ply earlier, when a win or a loss is one ply
 * further away.
 */
const onePlyEarlier = (score: number): number =>
  Math.abs(score) > Score.Decided ? Math.sign(score) - score : 0 - score;

function makeReview(game: Game, assessments: readonly MoveAssessment[]): Review {
  const name = (cell: number): string => nameCell(cell, game.settings.size);
  const chances = assessments.map((assessment, index) => ({
    before: winProbability(assessment.before),
    after: winProbability(assessment.after),
    isBest: name(assessment.best) === game.moves[index].point,
    missesWin: assessment.missedWin !== null,
    allowsWin: assessment.allowedWin !== null,
    counts: index >= game.progress.moveCount,
  }));
  return {
    moves: game.moves.map(({ number, color, point }, index) => ({
      number,
      color,
      point,
      winProbability: Number(
        (colorAfter(index) === 'black' ? chances[index].after : 1 - chances[index].after).toFixed(
          3,
        ),
      ),
      best: name(assessments[index].best),
      judgement: judge(chances[index]),
      missedWin: assessments[index].missedWin?.map(name) ?? null,
      allowedWin: assessments[index].allowedWin?.map(name) ?? null,
    })),
    accuracy: { black: accuracyOf(chances, 'black'), white: accuracyOf(chances, 'white') },
    turningPoint: turningPointOf(chances, game.result?.winner ?? null),
  };
}
