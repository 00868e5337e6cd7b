/**
 * Reviews a game with one job for each move, so that other searches can run in between. A job's
 * result depends on its input alone, so a game gets the same review on any thread, at any time.
 */
import type { Engine } from '../engine/engine';
import { assessMove, type MoveAssessment, type PlayedMove } from '../engine/review/assess-move';
import { estimated, forPreviousPlayer, isWon, type Value } from '../engine/review/value';
import {
  accuracyOf,
  isError,
  judge,
  type Judgement,
  type MoveChances,
  turningPointOf,
} from '../engine/review/verdicts';
import { Score, UNPROVED_MARGIN, winProbability } from '../engine/score';
import type { Game } from '../game/game';
import { type Color, opposite } from '../rules/color';
import type { RuleName } from '../rules/rule-set';
import { type ProtocolStone, protocolStonesOf } from './protocol-stones';
import { moveListOf, nameCell } from './stones';

/**
 * Reviews are stored under this version. Increase it when a change to the engine or the method
 * would give different judgements.
 */
export const REVIEW_VERSION = 5;

/** Limits in nodes make a review as good on a busy machine as on an idle one. */
const NODES_PER_MOVE = 15_000;
const NODES_PER_GAME = 2_250_000;

export interface ReviewedMove {
  readonly number: number;
  readonly color: Color;
  readonly point: string;
  /** Black's chance of winning after the move. */
  readonly winProbability: number;
  readonly best: string;
  readonly judgement: Judgement;
  /** For an inaccuracy or worse, the line that starts with `best`. */
  readonly variation: readonly string[];
  readonly missedWin: readonly string[] | null;
  readonly allowedWin: readonly string[] | null;
  /** The proof behind a `winProbability` of 0 or 1. */
  readonly forcedWin: { readonly color: Color; readonly line: readonly string[] } | null;
}

export interface Review {
  readonly moves: readonly ReviewedMove[];
  readonly accuracy: Readonly<Record<Color, number>>;
  readonly turningPoint: number | null;
}

export interface MoveReviewJob extends PlayedMove {
  readonly rules: RuleName;
  readonly size: number;
  readonly nodes: number;
}

export const reviewMove = (
  engine: Engine,
  job: MoveReviewJob,
  shouldStop: () => boolean,
): MoveAssessment => assessMove(engine, job, { nodes: job.nodes, shouldStop });

export async function reviewGame(
  game: Game,
  run: (job: MoveReviewJob) => Promise<MoveAssessment>,
): Promise<Review> {
  const { rules, size } = game.settings;
  const moves = moveListOf(game.moves);
  const nodes = Math.min(NODES_PER_MOVE, Math.floor(NODES_PER_GAME / moves.length));
  const stones = protocolStonesOf(game);
  const assessments: MoveAssessment[] = [];
  let after = valueOfEnding(game);
  for (let count = moves.length; count > 0; count--) {
    const stone = stones.at(count - 1);
    const choice = stone?.choice ?? null;
    const found = await run({ rules, size, moves: moves.slice(0, count), after, choice, nodes });
    assessments.unshift(stone ? withinProtocol(found, stone) : found);
    after = forPreviousPlayer(assessments[0].before);
  }
  return makeReview(game, assessments, stones);
}

function valueOfEnding({ result }: Game): Value | null {
  if (result?.reason === 'five') return { score: Score.Win - 1, proof: [] };
  if (result?.reason === 'forbidden_move') return { score: 1 - Score.Win, proof: [] };
  const isDrawn = result?.reason === 'board_full' || result?.reason === 'double_pass';
  return isDrawn ? estimated(Score.Draw) : null;
}

/**
 * The engine takes every later move to be free. While a protocol goes on, that is not so: a win
 * that it proves may not be playable, and its line may put a stone where none is allowed.
 */
function withinProtocol(found: MoveAssessment, stone: ProtocolStone): MoveAssessment {
  return {
    before: estimated(found.before.score),
    after: stone.hasLaterSteps ? estimated(found.after.score) : found.after,
    better: found.better && stone.hasLaterZone ? found.better.slice(0, 1) : found.better,
    missesWin: false,
    allowsWin: found.allowsWin && !stone.hasLaterSteps,
  };
}

function chanceOf(value: Value): number {
  if (value.proof) return isWon(value) ? 1 : 0;
  return Math.min(1 - UNPROVED_MARGIN, Math.max(UNPROVED_MARGIN, winProbability(value.score)));
}

function makeReview(
  game: Game,
  assessments: readonly MoveAssessment[],
  stones: readonly ProtocolStone[],
): Review {
  const named = (cells: readonly number[] | null): string[] =>
    (cells ?? []).map((cell) => nameCell(cell, game.settings.size));
  const chances = assessments.map(
    ({ before, after, better, missesWin, allowsWin }, index): MoveChances => ({
      before: chanceOf(before),
      after: chanceOf(after),
      isBest: better === null,
      missesWin,
      allowsWin,
      isOpening: stones.at(index)?.isBeforeSwap ?? false,
    }),
  );
  const moves = game.moves.map(({ number, color, point }, index): ReviewedMove => {
    const { before, after, better, missesWin, allowsWin } = assessments[index];
    const chance = color === 'black' ? chances[index].after : 1 - chances[index].after;
    const judgement = judge(chances[index]);
    const winner = isWon(after) ? color : opposite(color);
    return {
      number,
      color,
      point,
      winProbability: Number(chance.toFixed(3)),
      best: named(better).at(0) ?? point,
      judgement,
      variation: isError(judgement) ? named(better) : [],
      missedWin: missesWin ? named(before.proof) : null,
      allowedWin: allowsWin ? named(after.proof) : null,
      forcedWin: after.proof && { color: winner, line: named(after.proof) },
    };
  });
  return {
    moves,
    accuracy: { black: accuracyOf(chances, 'black'), white: accuracyOf(chances, 'white') },
    turningPoint: turningPointOf(chances, game.result?.winner ?? null),
  };
}
