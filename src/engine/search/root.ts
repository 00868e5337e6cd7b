/** Iterative deepening over the moves at the root. */
import { Budget, type Limits } from '../budget';
import { evaluate } from '../evaluate';
import { legalCells, legalInList, listedCells, rankByOrder } from '../moves';
import { findFour, listFours } from '../position/forcing';
import { cellOf, Layout, otherSide, pointOf } from '../position/geometry';
import type { Position } from '../position/position';
import { Threat } from '../position/threats';
import { Score } from '../score';
import { Bound } from './transpositions';
import type { Tree } from './tree';
import { Depth } from './tuning';

const MAX_DEPTH = 60;
const LONGEST_VARIATION = 20;
/** A win or loss that has held for this many deeper searches ends the search. */
const CONFIRMATIONS = 3;

export interface SearchOptions extends Limits {
  readonly depth?: number;
  /** How many of the best moves get an exact score. */
  readonly lines?: number;
  /** The legal cells to choose from, in place of all sensible ones. */
  readonly among?: readonly number[];
  /** How many deeper searches must confirm a win or a loss before the search ends. */
  readonly confirmations?: number;
  /** Points added to a move's score when choosing, to vary or weaken play. */
  readonly bias?: () => number;
  /**
   * Called after each depth with the number of depths for which the best move has not changed.
   * Returning true ends the search.
   */
  readonly isEnough?: (stableDepths: number) => boolean;
}

export interface Line {
  readonly cell: number;
  readonly score: number;
  readonly variation: readonly number[];
}

/** The line of a proved win, from the side to move until the five. */
export const winningLine = (cells: readonly number[]): Line => ({
  cell: cells[0],
  score: Score.Win - cells.length,
  variation: cells,
});

export interface SearchResult {
  /** Best first. Empty if there is no legal point. */
  readonly lines: readonly Line[];
  readonly depth: number;
  readonly nodes: number;
}

interface RootMove {
  readonly cell: number;
  readonly bias: number;
  /** How far the move's ordering score is below the best one. */
  readonly gap: number;
  /** The latest search score, including `bias`. */
  score: number;
}

export function searchRoot(tree: Tree, options: SearchOptions): SearchResult {
  const { position } = tree;
  const five = findFour(position, position.side, Threat.Five);
  if (five !== Layout.NoCell)
    return { lines: [{ cell: five, score: Score.Win - 1, variation: [five] }], depth: 1, nodes: 1 };

  const cells = options.among ?? sensibleCells(position, options.lines ?? 1);
  const start = evaluate(position);
  const moves = rankByOrder(position, cells).map(({ cell, gap }) => ({
    cell,
    gap,
    bias: Math.round(options.bias?.() ?? 0),
    score: start,
  }));
  const lineCount = Math.min(options.lines ?? 1, moves.length);
  const budget = (tree.budget = new Budget(options));
  let depth = 0;
  let stableDepths = 0;
  let decidedDepths = 0;
  while (lineCount > 0 && depth < (options.depth ?? MAX_DEPTH)) {
    const [favourite] = moves;
    for (let line = 0; line < lineCount && !budget.isSpent; line++)
      searchLine(tree, moves, line, depth + 1);
    if (budget.isSpent) break;
    depth++;
    moves.splice(0, lineCount, ...moves.slice(0, lineCount).sort(byScore));
    stableDepths = moves[0] === favourite ? stableDepths + 1 : 0;
    decidedDepths = moves.slice(0, lineCount).every(({ score }) => isDecided(score))
      ? decidedDepths + 1
      : 0;
    if (
      decidedDepths > (options.confirmations ?? CONFIRMATIONS) ||
      options.isEnough?.(moves.length === 1 ? Infinity : stableDepths)
    )
      break;
  }
  const lines = moves
    .slice(0, lineCount)
    .sort(byScore)
    .map(({ cell, score, bias }) => ({
      cell,
      score: isDecided(score) ? score : score - bias,
      variation: variationAfter(tree, cell),
    }));
  // A win is stored so that the solver, which reads the table, tries this move first.
  if (lines[0]?.score > Score.Decided)
    tree.table.store(position, 0, depth * Depth.Ply, lines[0].score, Bound.AtLeast, lines[0].cell);
  return { lines, depth, nodes: budget.nodes };
}

const isDecided = (score: number): boolean => Math.abs(score) > Score.Decided;
const byScore = (a: RootMove, b: RootMove): number => b.score - a.score;

/**
 * Finds the best of the moves from index `line` on, and moves it to that index. It uses an
 * aspiration window, widened until the score falls inside.
 */
function searchLine(tree: Tree, moves: RootMove[], line: number, depth: number): void {
  let margin =
    depth < 4 || isDecided(moves[line].score) ? 2 * Score.Infinite : tree.tuning.aspiration;
  let alpha = moves[line].score - margin;
  let beta = moves[line].score + margin;
  for (;;) {
    [alpha, beta] = [Math.max(alpha, -Score.Infinite), Math.min(beta, Score.Infinite)];
    const score = searchWindow(tree, moves, line, depth * Depth.Ply, alpha, beta);
    if (tree.budget.isSpent || (score > alpha && score < beta)) return;
    margin = isDecided(score) ? 2 * Score.Infinite : 2 * margin;
    if (score <= alpha) alpha = score - margin;
    else beta = score + margin;
  }
}

function searchWindow(
  tree: Tree,
  moves: RootMove[],
  line: number,
  depth: number,
  alpha: number,
  beta: number,
): number {
  const next = depth - Depth.Ply;
  let best = -Infinity;
  for (let index = line; index < moves.length && alpha < beta; index++) {
    const move = moves[index];
    const [low, high] = [alpha, beta].map((edge) => (isDecided(edge) ? edge : edge - move.bias));
    const found =
      index === line
        ? tree.scoreMove(move.cell, next, low, high, 0, false)
        : tree.scoreLateMove(
            move.cell,
            next,
            tree.pruning.reduction(depth, index - line, move.gap) - tree.tuning.principalRelief,
            low,
            high,
            0,
          );
    if (tree.budget.isSpent) break;
    const score = isDecided(found) ? found : found + move.bias;
    if (index === line || score > alpha) {
      move.score = score;
      moves.splice(line, 0, ...moves.splice(index, 1));
    }
    best = Math.max(best, score);
    alpha = Math.max(alpha, score);
  }
  return best;
}

/**
 * Returns the root's candidate moves: the legal ones that do not lose at once. If there are none,
 * it falls back to blocking one of the opponent's threats, and then to any legal move.
 */
export function sensibleCells(position: Position, atLeast = 1): number[] {
  const listed = listedCells(position);
  if (listed.length >= atLeast) return listed;
  const threats = listFours(position, otherSide(position.side), Threat.OpenFour, position.moves, 0);
  const resisting = legalInList(position, position.moves, threats);
  if (resisting.length > 0 && atLeast === 1) return resisting;
  if (position.emptyCount < position.size ** 2) return legalCells(position);
  const centre = Math.ceil(position.size / 2);
  const distance = (cell: number): number =>
    Math.hypot(pointOf(cell).row - centre, pointOf(cell).col - centre);
  return atLeast === 1
    ? [cellOf({ row: centre, col: centre })]
    : legalCells(position)
        .sort((a, b) => distance(a) - distance(b))
        .slice(0, atLeast);
}

/**
 * Returns the principal variation. It is read from the transposition table, except for forced
 * moves, which are not stored there.
 */
function variationAfter({ position, table }: Tree, first: number): number[] {
  const variation = [first];
  position.play(first);
  let played = 1;
  while (variation.length < LONGEST_VARIATION) {
    const { side } = position;
    const five = findFour(position, side, Threat.Five);
    const slot = table.probe(position);
    const cell =
      five ||
      findFour(position, otherSide(side), Threat.Five) ||
      findFour(position, side, Threat.OpenFour) ||
      (slot < 0 ? Layout.NoCell : table.move(slot));
    if (!position.isLegal(cell)) break;
    variation.push(cell);
    if (cell === five) break;
    position.play(cell);
    played++;
  }
  while (played-- > 0) position.undo();
  return variation;
}
