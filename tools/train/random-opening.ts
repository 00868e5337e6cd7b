import type { Engine } from '../../src/engine/engine';
import { legalCells } from '../../src/engine/moves';
import { pointOf } from '../../src/engine/position/geometry';
import { pick, type Random } from '../../src/engine/random';
import { makePoint, type Point } from '../../src/rules/point';

const FAIR_WITHIN = 130;
/** People's games are often lopsided, so some openings are too, and some of their stones lie far off. */
const LOPSIDED = { chance: 0.2, within: 2000, strayStone: 0.25 };

/** Places up to seven stones around a random point, which a short search usually finds about even. */
export function randomOpening(engine: Engine, random: Random): string[] {
  const { size } = engine.position;
  const between = (low: number, high: number): number =>
    low + Math.floor(random() * (high - low + 1));
  const isLopsided = random() < LOPSIDED.chance;
  const margin = isLopsided ? LOPSIDED.within : FAIR_WITHIN;
  for (;;) {
    const centre = { row: between(3, size - 2), col: between(3, size - 2) };
    const radius = between(2, 4);
    const isNear = ({ row, col }: Point): boolean =>
      Math.max(Math.abs(row - centre.row), Math.abs(col - centre.col)) <= radius;
    const stones: Point[] = [];
    engine.setUp(stones);
    for (let count = between(isLopsided ? 1 : 2, 7); count > 0; count--) {
      const points = legalCells(engine.position).map(pointOf);
      const isStray = isLopsided && random() < LOPSIDED.strayStone;
      stones.push(pick(isStray ? points : points.filter(isNear), random));
      engine.setUp(stones);
    }
    const isFair = (nodes: number, within: number): boolean =>
      Math.abs(engine.search({ nodes }).lines[0].score) <= within;
    if (isFair(300, 2 * margin) && isFair(2000, margin))
      return stones.map((stone) => makePoint(stone, size));
  }
}
