import { seededRandom } from '../../src/engine/random';
import { engineFor } from '../../src/players/engines';
import { TimedSearcher } from '../../src/players/timed-searcher';
import { SEED } from '../rules/positions';

/** The level, bounded by nodes, so that no clock has a say. */
export const bounded = (level, nodes = 500) => ({
  ...level,
  nodes: Math.min(level.nodes ?? nodes, nodes),
});

export const searcherOf = (level, { rules = 'freestyle', size = 15, seed = SEED, nodes } = {}) =>
  new TimedSearcher(engineFor(rules, size), bounded(level, nodes), Infinity, seededRandom(seed));
