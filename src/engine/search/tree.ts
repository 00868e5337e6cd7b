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
import { Evaluator } from './evaluator';
import { MAX_PLY, MoveStack } from './move-stack';
import { cellOfPacked, orderOfPacked } from './order-cache';
import { deficitOf, Pruning } from './pruning';
import { pliesToPlainWin, pliesToWinByFours } from './tactics';
import { Bound, type Transpositions } from './transpositions';
import { Depth, type Tuning } from './tuning';

/** In place of an extension, this leaves the table's move out. */
const SKIP_TABLE_MOVE = -1;

export class Tree {
  budget = new Budget({});
  readonly pruning: Pruning;
  private readonly moves: MoveStack;
  private readonly evaluator: Evaluator;
  /** The evaluation at each ply of the current line, or the table's score where that says more. */
  private readonly estimates = new Int32Array(MAX_PLY + 1);

  constructor(
    readonly position: Position,
    readonly table: Transpositions,
    readonly tuning: Tuning,
  ) {
    this.pruning = new Pruning(position, tuning);
    this.moves = new MoveStack(tuning);
    this.evaluator = new Evaluator(position, tuning);
  }

  forget(): void {
    this.moves.forget();
    this.evaluator.forget();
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
    const { position, table, tuning, pruning } = this;
    this.budget.countNode();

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
    let evaluation = this.evaluator.evaluate(ply);
    if (depth <= 0) return evaluation >= beta ? evaluation : this.scoreWithFours(evaluation, ply);

    // 3. Use what the transposition table knows about this position.
    const isPrincipal = beta - alpha > 1;
    const slot = table.probe(position);
    let tableMove: number = Layout.NoCell;
    let singularBeta: number = Score.Infinite;
    if (slot >= 0) {
      const score = table.score(slot, ply);
      const bound = table.bound(slot);
      const isDeepEnough =
        table.depth(slot) >= depth - tuning.tableSlack || Math.abs(score) > Score.Decided;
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
      if (evaluation + pruning.razorMargin(depth) <= alpha)
        return this.scoreWithFours(evaluation, ply);
      if (evaluation - pruning.futilityMargin(depth, pressure) >= beta) return evaluation;
    }
    this.estimates[ply] = evaluation;

    // 5. In a new node, look for a win by fours first, because the network does not rank those.
    if (tableMove === Layout.NoCell) {
      const win = this.scoreWithFours(Score.Draw, ply);
      if (win > Score.Decided) return win;
      if (depth >= 3 * Depth.Ply) depth -= tuning.unknownNodeReduction;
    }

    // 6. Singular extension: search the table's move deeper if all other moves are clearly worse.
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
        extension = pressure === Pressure.OpenFour ? tuning.blockCost : tuning.singularExtension;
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
    const { position, moves, pruning } = this;
    const includesTableMove = extension !== SKIP_TABLE_MOVE;
    const firstAlpha = alpha;
    const start = (2 * ply + (includesTableMove ? 0 : 1)) * Layout.Cells;
    let best = 0 - Score.Infinite;
    let bestMove = tableMove;
    let tried = 0;

    if (includesTableMove && tableMove !== Layout.NoCell) {
      best = this.scoreMove(
        tableMove,
        depth - pruning.costOf(tableMove, pressure) + extension,
        alpha,
        beta,
        ply,
        beta - alpha === 1 && !expectsCut,
      );
      alpha = Math.max(alpha, best);
      tried++;
    }

    let index = start;
    const end = alpha < beta ? moves.fill(position, start, tableMove) : start;
    const deficit = deficitOf(this.estimates[ply], alpha);
    const mostMoves = pruning.mostMoves(depth);
    const widestGap = pruning.widestGap(depth, deficit);
    for (; index < end && !this.budget.isSpent; index++) {
      const move = moves.takeBest(index, end);
      const cell = cellOfPacked(move);
      const gap = Math.max(0, 0 - orderOfPacked(move));
      if (best > -Score.Decided && (tried >= mostMoves || gap > widestGap)) break;
      if (
        position.isForbidden(cell, position.side) ||
        (tried > 0 && pruning.onlyDelays(cell, pressure))
      )
        continue;

      const next = depth - pruning.costOf(cell, pressure);
      const score =
        tried++ === 0
          ? this.scoreMove(cell, next, alpha, beta, ply, beta - alpha === 1 && !expectsCut)
          : this.scoreLateMove(
              cell,
              next,
              pruning.reduction(depth, tried, gap) +
                pruning.nodeReduction(beta - alpha > 1, expectsCut, deficit),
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
    if (best >= beta) moves.noteCutoff(position, bestMove, start, index, depth);
    const bound = best >= beta ? Bound.AtLeast : best > firstAlpha ? Bound.Exact : Bound.AtMost;
    this.evaluator.learn(ply, depth, best, bound);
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
    const reduced = Math.min(depth, Math.max(0, depth - reduction));
    position.play(cell);
    let score = 0 - this.search(reduced, -1 - alpha, 0 - alpha, ply + 1, true);
    if (score > alpha && reduced < depth)
      score = 0 - this.search(depth, -1 - alpha, 0 - alpha, ply + 1, false);
    if (score > alpha && score < beta)
      score = 0 - this.search(depth, 0 - beta, 0 - alpha, ply + 1, false);
    position.undo();
    return score;
  }

  private blockFour(
    depth: number,
    alpha: number,
    beta: number,
    ply: number,
    expectsCut: boolean,
  ): number {
    this.evaluator.skip(ply);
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
