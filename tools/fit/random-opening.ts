import type { Engine } from '../../src/engine/engine';
import { pointOf } from '../../src/engine/position/geometry';
import { pick, type Random } from '../../src/engine/random';
import { legalCells } from '../../src/engine/moves';
import { makePoint, type Point } from '../../src/rules/point';

const FAIR_WITHIN = 130;

/** Two to seven stones around a random point, which a short search finds about even. */
export function randomOpening(engine: Engine, random: Random): string[] {
  const { size } = engine.position;
  const between = (low: number, high: number): number =>
    low + Math.floor(random() * (high - low + 1));
  for (;;) {
    const centre = { row: between(3, size - 2), col: between(3, size - 2) };
    const radius = between(2, 4);
    const isNear = ({ row, col }: Point): boolean =>
      Math.max(Math.abs(row - centre.row), Math.abs(col - centre.col)) <= radius;
    const stones: Point[] = [];
    engine.setUp(stones);
    for (let count = between(2, 7); count > 0; count--) {
      stones.push(pick(legalCells(engine.position).map(pointOf).filter(isNear), random));
      engine.setUp(stones);
    }
    const isFair = (nodes: number, within: number): boolean =>
      Math.abs(engine.search({ nodes }).lines[0].score) <= within;
    if (isFair(300, 2 * FAIR_WITHIN) && isFair(2000, FAIR_WITHIN))
      return stones.map((stone) => makePoint(stone, size));
  }
}
