import { createHash } from 'node:crypto';
import { parsePoint } from '../../src/rules/point';
import type { RuleName } from '../../src/rules/rule-set';
import { readOpenings } from '../match/game';
import type { Benchmark, Figure } from './benchmark';
import { loadBuilt } from './built';
import { percentile } from './figures';

const SIZE = 15;
const RULES: readonly RuleName[] = ['freestyle', 'standard', 'renju'];
const POSITIONS = 10;
const NODES = 50_000;
const ROUNDS = 3;

/** The rate, and what the searches found. */
function searchOpenings(rules: RuleName): { rate: number; found: string } {
  const { Engine, tablesFor } =
    loadBuilt<typeof import('../../src/engine/engine')>('engine/engine.js');
  const engine = new Engine(tablesFor(rules), SIZE);
  const openings = readOpenings(rules).slice(0, POSITIONS);
  const start = performance.now();
  const results = openings.map((opening) => {
    engine.setUp(opening.map((move) => parsePoint(move, SIZE)));
    return engine.search({ nodes: NODES });
  });
  const seconds = (performance.now() - start) / 1000;
  const nodes = results.reduce((sum, result) => sum + result.nodes, 0);
  return { rate: nodes / seconds, found: JSON.stringify(results) };
}

export const engine: Benchmark = {
  name: 'engine',
  summary: 'searches of a fixed number of nodes from match openings, on one thread',
  run(): Figure[] {
    const hash = createHash('sha256');
    const rates = RULES.map((rules): Figure => {
      const rounds = Array.from({ length: ROUNDS }, () => searchOpenings(rules));
      if (rounds.some(({ found }) => found !== rounds[0].found))
        throw new Error(`the same ${rules} searches gave different results.`);
      hash.update(rounds[0].found);
      return {
        label: `nodes in ${rules}`,
        value: percentile(
          rounds.map(({ rate }) => rate / 1000),
          50,
        ),
        unit: 'thousand/s',
        target: { atLeast: 300 },
      };
    });
    // The same on any machine: a change that only makes the engine faster leaves it alone.
    return [...rates, { label: 'signature', value: hash.digest().readUInt32BE() % 1e6 }];
  },
};
