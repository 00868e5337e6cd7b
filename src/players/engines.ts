import { LRUCache } from 'lru-cache';
import { Engine, tablesFor } from '../engine/engine';
import { RULE_NAMES, type RuleName } from '../rules/rule-set';

/**
 * The cache holds one engine for each rule set, because `pbrain` prepares them all before it is
 * told which rules are played.
 */
const engines = new LRUCache<string, Engine>({ max: RULE_NAMES.length });

/**
 * Returns this thread's engine for the rules and board size. Engines are reused so that a search
 * can build on what the searches for earlier moves found.
 */
export function engineFor(rules: RuleName, size: number): Engine {
  const key = `${rules} ${size}`;
  const engine = engines.get(key) ?? new Engine(tablesFor(rules), size);
  engines.set(key, engine);
  return engine;
}
