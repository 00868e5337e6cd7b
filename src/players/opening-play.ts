/** The computer's side of opening protocols: be fair before a swap, and greedy after it. */
import type { MoveList } from '../engine/engine';
import { cellOf, pointOf } from '../engine/position/geometry';
import { legalCells, rankByOrder } from '../engine/moves';
import { pick } from '../engine/random';
import type { Line, SearchResult } from '../engine/search/root';
import type { Placement } from '../rules/board';
import { type Color, colorAfter, opposite } from '../rules/color';
import type { Point } from '../rules/point';
import { shapeAround } from '../rules/symmetry';
import { isInZone, type Zone } from '../rules/zone';
import type { Thinker } from './thinker';

const FAIR_TRIALS = 12;
const SPARE_FIFTHS = 8;

export function cellsIn({ engine }: Thinker, moves: MoveList, zone: Zone | null): number[] {
  engine.setUp(moves);
  return legalCells(engine.position).filter(
    (cell) => !zone || isInZone(pointOf(cell), zone, engine.position.size),
  );
}

export function bestStone(thinker: Thinker, moves: MoveList, zone: Zone | null): Point {
  return pointOf(thinker.search(moves, 1, { among: cellsIn(thinker, moves, zone) }).lines[0].cell);
}

/** Of some stones drawn at random, the one that leaves the other seat the hardest choice. */
export function fairStone(thinker: Thinker, moves: MoveList, zone: Zone | null, share = 1): Point {
  // Gomoku is only fair with Black's stones apart or off the centre, but the rim is no game at all.
  const cells = cellsIn(
    thinker,
    moves,
    zone ?? { inside: Math.max(5, thinker.engine.position.size - 4) },
  );
  const likeliest = rankByOrder(thinker.engine.position, cells).slice(
    0,
    moves.length > 0 ? FAIR_TRIALS / 2 : 0,
  );
  const drawn = Array.from({ length: FAIR_TRIALS - likeliest.length }, () =>
    pick(cells, thinker.random),
  );
  const trials = [...new Set([...likeliest.map(({ cell }) => cell), ...drawn])].map(pointOf);
  const imbalances = trials.map((point, index) =>
    Math.abs(thinker.score([...moves, point], share / (trials.length - index))),
  );
  return trials[imbalances.indexOf(Math.min(...imbalances))];
}

export function betterColor(thinker: Thinker, moves: MoveList, share = 1): Color {
  const toMove = colorAfter(moves.length);
  return thinker.score(moves, share) >= 0 ? toMove : opposite(toMove);
}

/** Black's best fifth moves, best first, no two of them symmetric. */
export function bestFifths(thinker: Thinker, moves: MoveList, count: number): readonly Line[] {
  const stones: Placement[] = moves.flatMap((point, index) =>
    point ? { ...point, color: colorAfter(index) } : [],
  );
  const distinct = new Map<string, number>();
  for (const { cell } of rankByOrder(thinker.engine.position, cellsIn(thinker, moves, null))) {
    const shape = shapeAround(pointOf(cell), stones);
    if (!distinct.has(shape)) distinct.set(shape, cell);
    if (distinct.size === count + SPARE_FIFTHS) break;
  }
  return thinker.search(moves, 1, { among: [...distinct.values()], lines: count }).lines;
}

/** Yamaguchi asks about the fifths before the fourth stone is down, so that one is guessed. */
const withFourth = (thinker: Thinker, moves: MoveList): MoveList =>
  moves.length < 4 ? [...moves, thinker.move(moves, 0.3)] : moves;

/** The number of fifths at which the worst of them is nearest to even. */
export function fairCount(thinker: Thinker, moves: MoveList, most: number): number {
  const fourMoves = withFourth(thinker, moves);
  const imbalances = bestFifths(thinker, fourMoves, most).map(({ score }) => Math.abs(score));
  return 1 + imbalances.indexOf(Math.min(...imbalances));
}

/** The colour to take when Black must still offer `count` fifths, and so gets the worst of them. */
export function betterColorBeforeOffer(thinker: Thinker, moves: MoveList, count: number): Color {
  const fourMoves = withFourth(thinker, moves);
  return bestFifths(thinker, fourMoves, count)[count - 1].score >= 0 ? 'black' : 'white';
}

/** Black's offered fifth moves as White ranks them: the worst for Black first. */
export function offersBestForWhite(
  thinker: Thinker,
  moves: MoveList,
  offers: readonly Point[],
): SearchResult {
  const found = thinker.search(moves, 1, { among: offers.map(cellOf), lines: offers.length });
  return { ...found, lines: found.lines.toReversed() };
}
