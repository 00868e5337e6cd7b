import type { MoveList } from '../../engine/engine';
import { pointOf } from '../../engine/position/geometry';
import { Score } from '../../engine/score';
import { RULE_NAMES, type RuleName } from '../../rules/rule-set';
import { engineFor } from '../engines';

const MOVES = 14;
const NODES_PER_MOVE = 400;

const warmed = new Set<RuleName>();

/**
 * Prepares an engine for every rule set, because `START` is the only command that is not charged to
 * a turn and it comes before the rules are named. Playing a short game fills the table of shapes,
 * which is computed on demand, and makes V8 optimise the search.
 */
export function warmUp(size: number): void {
  for (const rules of RULE_NAMES) {
    const engine = engineFor(rules, size);
    for (let moves: MoveList = []; !warmed.has(rules) && moves.length < MOVES;) {
      engine.setUp(moves);
      engine.fours.solve({ nodes: NODES_PER_MOVE });
      const best = engine.search({ nodes: NODES_PER_MOVE }).lines.at(0);
      if (!best || best.score === Score.Win - 1) break;
      moves = [...moves, pointOf(best.cell)];
    }
    warmed.add(rules);
    engine.forget();
  }
}
