import { Engine, tablesFor } from '../engine/engine';
import { RULE_NAMES, type RuleName } from '../rules/rule-set';

/** `pbrain` readies an engine for each rule set before it learns which is played. */
const MOST_KEPT = RULE_NAMES.length;
const kept = new Map<string, Engine>();

/** This thread's engine for a kind of game. Kept, it remembers its searches from move to move. */
export function engineFor(rules: RuleName, size: number): Engine {
  const key = `${rules} ${size}`;
  const engine = kept.get(key) ?? new Engine(tablesFor(rules), size);
  kept.delete(key);
  kept.set(key, engine);
  if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
  return engine;
}
