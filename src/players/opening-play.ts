/**
 * How the computer plays opening protocols. It keeps the position balanced while the opponent can
 * still swap colours, and plays the best move after that.
 */
import type { MoveList } from '../engine/engine';
import { evaluate } from '../engine/evaluate';
import { cellOf, pointOf } from '../engine/position/geometry';
import type { Position } from '../engine/position/position';
import { legalCells, rankByOrder } from '../engine/moves';
import { pick } from '../engine/random';
import type { Line, SearchResult } from '../engine/search/root';
import type { Placement } from '../rules/board';
import { type Color, colorAfter, opposite } from '../rules/color';
import type { Point } from '../rules/point';
import { shapeAround } from '../rules/symmetry';
import { isInZone, type Zone } from '../rules/zone';
import type { TimedSearcher } from './timed-searcher';

/** How many stones of each kind are evaluated for balance, and how many of the most even are then searched. */
const BALANCE_CANDIDATES = { likeliest: 8, drawn: 24, searched: 10 };
const EXTRA_FIFTH_CANDIDATES = 8;

export function cellsIn({ engine }: TimedSearcher, moves: MoveList, zone: Zone | null): number[] {
  engine.setUp(moves);
  return legalCells(engine.position).filter(
    (cell) => !zone || isInZone(pointOf(cell), zone, engine.position.size),
  );
}

export function bestStone(searcher: TimedSearcher, moves: MoveList, zone: Zone | null): Point {
  return pointOf(
    searcher.search(moves, 1, { among: cellsIn(searcher, moves, zone) }).lines[0].cell,
  );
}

/**
 * Tries some likely and some random stones, and returns the one that leaves the position most
 * balanced, so that the opponent gains least by choosing a colour.
 */
export function fairStone(
  searcher: TimedSearcher,
  moves: MoveList,
  zone: Zone | null,
  share = 1,
): Point {
  // A balanced opening needs Black's stones apart or off the centre, so most of the board is
  // considered. The outermost lines are left out, because stones there play little part in the
  // game.
  const cells = cellsIn(
    searcher,
    moves,
    zone ?? { inside: Math.max(5, searcher.engine.position.size - 4) },
  );
  const { position } = searcher.engine;
  const likeliest = rankByOrder(position, cells).slice(
    0,
    moves.length > 0 ? BALANCE_CANDIDATES.likeliest : 0,
  );
  const drawn = Array.from({ length: BALANCE_CANDIDATES.drawn }, () =>
    pick(cells, searcher.random),
  );
  const trials = [...new Set([...likeliest.map(({ cell }) => cell), ...drawn])]
    .map((cell) => ({ cell, imbalance: Math.abs(evaluateAfter(position, cell)) }))
    .sort((a, b) => a.imbalance - b.imbalance)
    .slice(0, BALANCE_CANDIDATES.searched)
    .map(({ cell }) => pointOf(cell));
  const imbalances = trials.map((point, index) =>
    Math.abs(searcher.score([...moves, point], share / (trials.length - index))),
  );
  return trials[imbalances.indexOf(Math.min(...imbalances))];
}

function evaluateAfter(position: Position, cell: number): number {
  position.play(cell);
  const evaluation = evaluate(position);
  position.undo();
  return evaluation;
}

export function betterColor(searcher: TimedSearcher, moves: MoveList, share = 1): Color {
  const toMove = colorAfter(moves.length);
  return searcher.score(moves, share) >= 0 ? toMove : opposite(toMove);
}

/** Black's best fifth moves, best first, no two of them symmetric. */
export function bestFifths(
  searcher: TimedSearcher,
  moves: MoveList,
  count: number,
): readonly Line[] {
  const stones: Placement[] = moves.flatMap((point, index) =>
    point ? { ...point, color: colorAfter(index) } : [],
  );
  const distinct = new Map<string, number>();
  for (const { cell } of rankByOrder(searcher.engine.position, cellsIn(searcher, moves, null))) {
    const shape = shapeAround(pointOf(cell), stones);
    if (!distinct.has(shape)) distinct.set(shape, cell);
    if (distinct.size === count + EXTRA_FIFTH_CANDIDATES) break;
  }
  return searcher.search(moves, 1, { among: [...distinct.values()], lines: count }).lines;
}

/**
 * In the Yamaguchi opening, the number of fifth moves is declared before the fourth stone is
 * played, so the engine guesses that stone.
 */
const withFourth = (searcher: TimedSearcher, moves: MoveList): MoveList =>
  moves.length < 4 ? [...moves, searcher.move(moves, 0.3)] : moves;

/**
 * Chooses how many fifth moves to declare. White will select the worst one for Black, so this is
 * the count whose worst move is closest to balanced.
 */
export function fairCount(searcher: TimedSearcher, moves: MoveList, most: number): number {
  const fourMoves = withFourth(searcher, moves);
  const imbalances = bestFifths(searcher, fourMoves, most).map(({ score }) => Math.abs(score));
  return 1 + imbalances.indexOf(Math.min(...imbalances));
}

/** The colour to take when Black must still offer `count` fifths, and so gets the worst of them. */
export function betterColorBeforeOffer(
  searcher: TimedSearcher,
  moves: MoveList,
  count: number,
): Color {
  const fourMoves = withFourth(searcher, moves);
  return bestFifths(searcher, fourMoves, count)[count - 1].score >= 0 ? 'black' : 'white';
}

/** Black's offered fifth moves as White ranks them: the worst for Black first. */
export function offersBestForWhite(
  searcher: TimedSearcher,
  moves: MoveList,
  offers: readonly Point[],
): SearchResult {
  const found = searcher.search(moves, 1, { among: offers.map(cellOf), lines: offers.length });
  return { ...found, lines: found.lines.toReversed() };
}
