import { seededRandom } from '../../src/engine/random';
import { pointOf } from '../../src/engine/position/geometry';
import { winProbability } from '../../src/engine/score';
import { makePoint, type Point } from '../../src/rules/point';
import { STANDARD_SIZE } from '../../src/rules/rule-set';
import type { Benchmark } from './benchmark';
import { loadBuilt } from './built';
import { call } from './client';
import { GAME_LENGTH } from './long-games';
import { withServer } from './server';

const RULES = 'standard';
const NODES = 2000;
const MOST_TRIES = 200;

/** A decided position is weighed at once, so the slow case is a game that stays open throughout. */
function openGame(): string[] {
  const { engineFor } = loadBuilt<typeof import('../../src/players/engines')>('players/engines.js');
  const engine = engineFor(RULES, STANDARD_SIZE);
  for (let seed = 0; seed < MOST_TRIES; seed++) {
    const random = seededRandom(seed);
    const moves: Point[] = [
      { row: 3, col: 4 },
      { row: 5, col: 6 },
    ];
    while (moves.length < GAME_LENGTH) {
      engine.setUp(moves);
      const [best] = engine.search({ nodes: NODES, bias: () => 30 * random() }).lines;
      if (Math.abs(winProbability(best.score) - 0.5) > 0.49) break;
      moves.push(pointOf(best.cell));
    }
    if (moves.length === GAME_LENGTH) return moves.map((move) => makePoint(move, STANDARD_SIZE));
  }
  throw new Error(`none of ${MOST_TRIES} games stayed open for ${GAME_LENGTH} moves.`);
}

export const review: Benchmark = {
  name: 'review',
  summary: "a new server's first review, of 60 moves that the engine played against itself",
  run() {
    const moves = openGame();
    return withServer(async ({ url }) => {
      const { id } = await call<{ id: string }>(`${url}/games`, { rules: RULES, moves });
      await call(`${url}/games/${id}/actions`, { type: 'resign', player: 'black' });
      const start = performance.now();
      let answer: { moves?: unknown[] } = {};
      // A 202 has no moves yet.
      while (!answer.moves) answer = await call(`${url}/games/${id}/review`);
      const value = (performance.now() - start) / 1000;
      return [{ label: 'time for the review', value, unit: 's', target: { under: 15 } }];
    });
  },
};
