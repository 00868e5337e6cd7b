/**
 * Principal-variation search below the root. It prunes moves, so a win that it reports is likely
 * but not proved.
 */
import { Budget } from '../budget';
import { Pressure, pressureOn } from '../evaluate';
import { findBlock } from '../position/forcing';
import { Layout, otherSide } from '../position/geometry';
import type { Position } from '../position/position';
import { Threat } from '../position/threats';
import { Score } from '../score';
import { EvaluationCache } from './evaluation-cache';
import { MAX_PLY, MoveStack } from './move-stack';
import { pliesToPlainWin, pliesToWinByFours } from './tactics';
import { Bound, type Transpositions } from './transpositions';
import { Depth, type Tuning } from './tuning';

/** Eight times the natural logarithm. */
const LOG = Int32Array.from({ length: Layout.Cells }, (_, n) =>
  Math.round(8 * Math.log(Math.max(1, n))),
);

export class Tree {
  budget = new Budget({});
  readonly moves: MoveStack;
  readonly cache = new EvaluationCache();
  /**
   * The static evaluation at each ply of the current line, or `Score.Infinite` where none was made,
   * as when a four had to be blocked.
   */
  private readonly evaluations = new Int32Array(MAX_PLY + 1).fill(Score.Infinite);

  constructor(
    readonly position: Position,
    readonly table: Transpositions,
    readonly tuning: Tuning,
  ) {
    this.moves = new MoveStack(tuning);
  }

  /** Plays `cell`, searches what follows, and gives the score for the side that played it. */
  scoreMove(
    cell: number,
    depth: number,
    alpha: number,
    beta: number,
    ply: number,
    expectsCut: boolean,
  ): number {
    this.position.play(cell);
    const score = 0 - this.search(depth, 0 - beta, 0 - alpha, ply + 1, expectsCut);
    this.position.undo();
    return score;
  }

  private search(
    depth: number,
    alpha: number,
    beta: number,
    ply: number,
    expectsCut: boolean,
  ): number {
    const { position, table, tuning } = this;
    this.budget.countNode();
    this.evaluations[ply] = Score.Infinite;

    // 1. Return early if the threats decide the game. Blocking a four is forced, so it costs no
    // depth.
    if (position.count(position.side, Threat.Five) > 0) return Score.Win - ply - 1;
    if (position.emptyCount === 0 || ply >= MAX_PLY) return Score.Draw;
    if (position.count(otherSide(position.side), Threat.Five) > 0)
      return this.blockFour(depth, alpha, beta, ply, expectsCut);
    const plies = pliesToPlainWin(position);
    if (plies > 0) return Score.Win - ply - plies;
    if (alpha >= Score.Win - ply - 5) return alpha;

    // 2. At the leaves, only a win by fours can better the evaluation.
    let evaluation = this.smoothedEvaluation(ply);

    if (depth <= 0) return evaluation >= beta ? evaluation : this.scoreWithFours(evaluation, ply);

    // 3. Use what the transposition table knows about this position.
    const isPrincipal = beta - alpha > 1;
    const slot = table.probe(position);
    let tableMove: number = Layout.NoCell;
    let singularBeta: number = Score.Infinite;
    if (slot >= 0) {
      const score = table.score(slot, ply);
      const bound = table.bound(slot);
      const isDeepEnough = table.depth(slot) >= depth - 1 || Math.abs(score) > Score.Decided;
      if (!isPrincipal && isDeepEnough && bound & (score >= beta ? Bound.AtLeast : Bound.AtMost))
        return score;
      if (position.isLegal(table.move(slot))) tableMove = table.move(slot);
      if (Math.abs(score) < Score.Decided) {
        if (bound & (score > evaluation ? Bound.AtLeast : Bound.AtMost)) evaluation = score;
        const isTrusted = bound & Bound.AtLeast && table.depth(slot) >= depth - 3 * Depth.Ply;
        if (isTrusted && depth >= tuning.singularDepth)
          singularBeta = score - tuning.singularMargin;
      }
    }

    // 4. Razoring and futility pruning: stop if the evaluation is far below alpha or far above
    // beta.
    const pressure = pressureOn(position);
    if (!isPrincipal && Math.abs(beta) < Score.Decided) {
      if (evaluation + tuning.razorBase + ((tuning.razorPerPly * depth) >> 3) <= alpha)
        return this.scoreWithFours(evaluation, ply);
      const futilityMargin =
        tuning.futilityBase +
        (pressure === Pressure.None ? 0 : tuning.futilityUnderPressure) +
        ((tuning.futilityPerPly * depth) >> 3);
      if (evaluation - Math.max(0, futilityMargin) >= beta) return evaluation;
    }
    if (tableMove === Layout.NoCell && depth >= 3 * Depth.Ply) depth -= tuning.unknownNodeReduction;

    // 5. Singular extension: search the table's move deeper if all other moves are clearly worse.
    let extension = 0;
    if (tableMove !== Layout.NoCell && singularBeta !== Score.Infinite && ply < MAX_PLY / 3) {
      const others = this.tryMoves(
        depth >> 1,
        singularBeta - 1,
        singularBeta,
        ply,
        expectsCut,
        pressure,
        tableMove,
        SKIP_TABLE_MOVE,
      );
      if (others < singularBeta)
        extension = pressure === Pressure.OpenFour ? tuning.blockCost : Depth.Ply;
      else if (singularBeta >= beta) return singularBeta;
    }
    return this.tryMoves(depth, alpha, beta, ply, expectsCut, pressure, tableMove, extension);
  }

  /**
   * Searches a node's moves. `tableMove` is tried first, and `extension` deeper than usual. If
   * `extension` is `SKIP_TABLE_MOVE`, it is left out.
   */
  private tryMoves(
    depth: number,
    alpha: number,
    beta: number,
    ply: number,
    expectsCut: boolean,
    pressure: Pressure,
    tableMove: number,
    extension: number,
  ): number {
    const { position, moves, tuning } = this;
    const includesTableMove = extension !== SKIP_TABLE_MOVE;
    const firstAlpha = alpha;
    const start = (2 * ply + (includesTableMove ? 0 : 1)) * Layout.Cells;
    let best = 0 - Score.Infinite;
    let bestMove = tableMove;
    let tried = 0;

    if (includesTableMove && tableMove !== Layout.NoCell) {
      best = this.scoreMove(
        tableMove,
        depth - this.costOf(tableMove, pressure) + extension,
        alpha,
        beta,
        ply,
        beta - alpha === 1 && !expectsCut,
      );
      alpha = Math.max(alpha, best);
      tried++;
    }

    let index = start;
    const end =
      alpha < beta ? moves.fill(position, start, tableMove, tuning.orderGapWhenLost) : start;
    const maxMoves = tuning.movesBase + ((tuning.movesPerPlySquared * depth * depth) >> 9);
    const widestGap = tuning.orderGapBase + ((tuning.orderGapPerPly * depth) >> 3);
    for (; index < end && !this.budget.isSpent; index++) {
      moves.swapBestTo(index, end);
      const cell = moves.cells[index];
      const gap = Math.max(0, 0 - moves.orders[index]);
      if (best > -Score.Decided && (tried >= maxMoves || gap > widestGap)) break;
      if (
        position.isForbidden(cell, position.side) ||
        (tried > 0 && this.onlyDelays(cell, pressure))
      )
        continue;

      const next = depth - this.costOf(cell, pressure);
      const score =
        tried++ === 0
          ? this.scoreMove(cell, next, alpha, beta, ply, beta - alpha === 1 && !expectsCut)
          : this.scoreLateMove(
              cell,
              next,
              this.reductionOf(depth, tried, gap, expectsCut) -
                (beta - alpha > 1 ? tuning.principalRelief : 0),
              alpha,
              beta,
              ply,
            );
      if (score <= best) continue;
      best = score;
      if (score > alpha) bestMove = cell;
      if (score >= beta) break;
      alpha = Math.max(alpha, score);
    }

    if (this.budget.isSpent) return Score.Draw;
    if (tried === 0)
      best = !includesTableMove
        ? alpha
        : pressure === Pressure.OpenFour
          ? ply + 4 - Score.Win
          : Score.Draw;
    if (!includesTableMove) return best;
    if (best >= beta) moves.updateHistory(position, bestMove, start, index, depth);
    const bound = best >= beta ? Bound.AtLeast : best > firstAlpha ? Bound.Exact : Bound.AtMost;
    this.table.store(position, ply, depth, best, bound, bestMove);
    return best;
  }

  /**
   * Late move reduction: searches the move at reduced depth with a null window, and again in full
   * only if it beats alpha.
   */
  scoreLateMove(
    cell: number,
    depth: number,
    reduction: number,
    alpha: number,
    beta: number,
    ply: number,
  ): number {
    const { position } = this;
    const reduced = Math.min(depth, Math.max(1, depth - reduction));
    position.play(cell);
    let score = 0 - this.search(reduced, -1 - alpha, 0 - alpha, ply + 1, true);
    if (score > alpha && reduced < depth)
      score = 0 - this.search(depth, -1 - alpha, 0 - alpha, ply + 1, false);
    if (score > alpha && score < beta)
      score = 0 - this.search(depth, 0 - beta, 0 - alpha, ply + 1, false);
    position.undo();
    return score;
  }

  reductionOf(depth: number, tried: number, gap: number, expectsCut: boolean): number {
    const { lateReduction, gapReduction, cutNodeReduction } = this.tuning;
    const lateness = (lateReduction * LOG[(depth >> 3) + 1] * LOG[tried]) >> 9;
    return lateness + ((gapReduction * gap) >> 10) + (expectsCut ? cutNodeReduction : 0);
  }

  /**
   * Blends the static evaluation with that of the previous ply, because on its own it swings too
   * much with each move.
   */
  private smoothedEvaluation(ply: number): number {
    const own = (this.evaluations[ply] = this.cache.evaluate(this.position));
    const before = this.evaluations[ply - 1];
    return before === Score.Infinite ? own : own - (((own + before) * this.tuning.steadiness) >> 4);
  }

  private costOf(cell: number, pressure: Pressure): number {
    const threat = this.position.threatAt(cell, this.position.side);
    if (threat >= Threat.Four) return this.tuning.fourCost;
    return pressure === Pressure.OpenFour ? this.tuning.blockCost : Depth.Ply;
  }

  /** A bare four, away from the attack, would only push the loss past the horizon. */
  private onlyDelays(cell: number, pressure: Pressure): boolean {
    const { position } = this;
    return (
      pressure !== Pressure.None &&
      position.threatAt(cell, position.side) === Threat.Four &&
      position.threatAt(cell, otherSide(position.side)) === Threat.None
    );
  }

  private blockFour(
    depth: number,
    alpha: number,
    beta: number,
    ply: number,
    expectsCut: boolean,
  ): number {
    const block = findBlock(this.position);
    if (block === Layout.NoCell) return ply + 2 - Score.Win;
    return this.scoreMove(block, depth, alpha, beta, ply, beta - alpha === 1 && !expectsCut);
  }

  private scoreWithFours(evaluation: number, ply: number): number {
    const plies = this.position.hasFours(this.position.side)
      ? pliesToWinByFours(this.position, this.budget)
      : 0;
    return plies > 0 ? Score.Win - ply - plies : evaluation;
  }
}

const SKIP_TABLE_MOVE = -1;
