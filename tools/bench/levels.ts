/** `BENCH_GAMES` sets the number of games for each pair of levels. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Random, seededRandom } from '../../src/engine/random';
import type { Level } from '../../src/players/levels';
import { type Mover, playGame, readOpenings } from '../match/game';
import { Tally } from '../match/tally';
import type { Benchmark, Figure } from './benchmark';
import { loadBuilt } from './built';

const RULES = 'freestyle';
const SIZE = 15;
const DEFAULT_GAMES = 200;
/** For the level that only time limits. The others play the same games on any machine. */
const FULL_STRENGTH_MS = 400;

function moverAt(level: Level, random: Random): Mover {
  const { Engine, tablesFor } =
    loadBuilt<typeof import('../../src/engine/engine')>('engine/engine.js');
  const { TimedSearcher } = loadBuilt<typeof import('../../src/players/timed-searcher')>(
    'players/timed-searcher.js',
  );
  const engine = new Engine(tablesFor(RULES), SIZE);
  const isLimited = (level.depth ?? level.nodes) !== undefined;
  return (moves) => {
    // As in the server, a weaker level keeps nothing from move to move.
    if (isLimited) engine.forget();
    return new TimedSearcher(engine, level, isLimited ? Infinity : FULL_STRENGTH_MS, random).move(
      moves,
    );
  };
}

async function playMatch(higher: Level, lower: Level, games: number): Promise<Tally> {
  const random = seededRandom(higher.level);
  const [first, second] = [moverAt(higher, random), moverAt(lower, random)];
  const openings = readOpenings(RULES);
  const tally = new Tally();
  for (let pair = 0; 2 * pair < games; pair++) {
    const points: number[] = [];
    for (const movers of [
      { black: first, white: second },
      { black: second, white: first },
    ]) {
      const opening = openings[pair % openings.length];
      const { winner, fault } = await playGame(RULES, SIZE, opening, movers);
      if (fault !== null) throw new Error(`a level played an illegal move: ${fault}`);
      points.push(winner === null ? 0.5 : Number(movers[winner] === first));
      // Lets Ctrl-C through.
      await nextTurn();
    }
    tally.add(points);
  }
  return tally;
}

export const levels: Benchmark = {
  name: 'levels',
  summary: 'each level against the one below, in freestyle with the colours swapped',
  async run(): Promise<Figure[]> {
    const games = Number(process.env.BENCH_GAMES || DEFAULT_GAMES);
    if (!Number.isInteger(games) || games < 2 || games % 2 !== 0)
      throw new Error('BENCH_GAMES must be an even number, 2 or more.');
    const { LEVELS } = loadBuilt<typeof import('../../src/players/levels')>('players/levels.js');
    const figures: Figure[] = [{ label: 'games a pairing', value: games }];
    for (const [index, higher] of LEVELS.slice(1).entries()) {
      const lower = LEVELS[index];
      const { score, margin } = await playMatch(higher, lower, games);
      figures.push({
        label: `level ${higher.level} against level ${lower.level}`,
        value: 100 * score,
        unit: `% ± ${(100 * margin).toFixed(1)}`,
        target: { atLeast: 65 },
      });
    }
    return figures;
  },
};
