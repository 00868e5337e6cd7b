import { type Board, runAfter, stoneOf } from './board';
import { type Color, opposite } from './color';
import type { Point } from './point';
import { RULE_SETS, type RuleName } from './rule-set';

/**
 * The stones that win if `color` stands on `point`, or none. When one stone completes several
 * lines, the stones of all of them are given.
 */
export function winningStones(board: Board, point: Point, color: Color, rules: RuleName): Point[] {
  const index = board.indexOf(point);
  const own = stoneOf(color);
  const opposing = stoneOf(opposite(color));
  const stones = new Set<number>();
  for (const step of board.steps) {
    const first = index - step * runAfter(board, index, -step, own);
    const last = index + step * runAfter(board, index, step, own);
    const blockedEnds =
      Number(board.cells[first - step] === opposing) +
      Number(board.cells[last + step] === opposing);
    if (RULE_SETS[rules].wins({ color, length: (last - first) / step + 1, blockedEnds })) {
      for (let at = first; at <= last; at += step) stones.add(at);
    }
  }
  return [...stones].map((at) => board.pointAt(at));
}
