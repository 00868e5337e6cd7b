/** `npm run fit:curve -- GAMES` fits the curve from a search's score to the chance of winning. */
import { tablesFor, Engine } from '../../src/engine/engine';
import { Score } from '../../src/engine/score';
import { parsePoint } from '../../src/rules/point';
import { readGames } from './games';

const NODES = 10_000;
const FIRST_MOVE = 6;

const engines = new Map<string, Engine>();
/** One position a game, since those of a game share its result. */
const samples = readGames(process.argv[2]).flatMap(
  ({ rules, size, winner, moves: text }, index) => {
    const engine = engines.get(rules + size) ?? new Engine(tablesFor(rules), size);
    engines.set(rules + size, engine);
    const moves = text.split(' ').map((move) => parsePoint(move, size));
    const count = FIRST_MOVE + (index % Math.max(1, moves.length - FIRST_MOVE));
    engine.setUp(moves.slice(0, count));
    const score = engine.search({ nodes: NODES }).lines.at(0)?.score ?? 0;
    const points = winner === null ? 0.5 : Number((winner === 'black') === (count % 2 === 0));
    return count < moves.length && Math.abs(score) < Score.Decided ? { score, points } : [];
  },
);

const lossAt = (scale: number): number =>
  samples.reduce(
    (sum, { score, points }) =>
      sum + Math.log1p(Math.exp(score / scale)) - (points * score) / scale,
    0,
  ) / samples.length;

const [best] = Array.from({ length: 100 }, (_, index) => 10 * (index + 5)).sort(
  (a, b) => lossAt(a) - lossAt(b),
);
console.log(
  `${samples.length} positions: the odds grow by e every ${best} points (loss ${lossAt(best).toFixed(4)}).`,
);
