/**
 * `npm run -s tune > games.jsonl` tunes the search's margins in self-play, and prints them to standard
 * error. Its games can train the network too.
 */
import { Command } from 'commander';
import { Engine, tablesFor } from '../../src/engine/engine';
import { seededRandom } from '../../src/engine/random';
import type { SearchOptions } from '../../src/engine/search/root';
import { TUNING, type Tuning } from '../../src/engine/search/tuning';
import { RULE_NAMES, STANDARD_SIZE } from '../../src/rules/rule-set';
import { positive } from '../arguments';
import { playGame } from './play-game';
import { randomOpening } from './random-opening';
import { type Range, tune } from './spsa';

const RANGES: Record<keyof Tuning, Range> = {
  fourCost: { step: 2, least: 1 },
  blockCost: { step: 2, least: 1 },
  threeCost: { step: 2, least: 1 },
  quietCost: { step: 3, least: 1 },
  futilityBase: { step: 35 },
  futilityPerPly: { step: 18 },
  futilityUnderPressure: { step: 60 },
  razorBase: { step: 60 },
  razorPerPly: { step: 50 },
  razorWithFours: { step: 50 },
  movesBase: { step: 2, least: 1 },
  movesPerPlySquared: { step: 2, least: 0 },
  orderGapBase: { step: 120 },
  orderGapPerPly: { step: 55 },
  orderGapPerDeficit: { step: 8 },
  lateReduction: { step: 9 },
  gapReduction: { step: 9 },
  deficitReduction: { step: 4 },
  cutNodeReduction: { step: 4 },
  principalRelief: { step: 3 },
  unknownNodeReduction: { step: 3, least: 0 },
  tableSlack: { step: 3 },
  singularDepth: { step: 12, least: 16 },
  singularMargin: { step: 20 },
  singularExtension: { step: 4, least: 0 },
  historyWeight: { step: 15 },
  replyWeight: { step: 14 },
  steadiness: { step: 3 },
  foursCorrection: { step: 3 },
  lastMoveCorrection: { step: 3 },
  lastTwoCorrection: { step: 4 },
  correctionRate: { step: 8, least: 2 },
  aspiration: { step: 16, least: 8 },
};

/** Fewer than in plain self-play, because a random move often decides a game. */
const RANDOM_SHARE = 0.03;

interface Options {
  readonly pairs: number;
  readonly time: number;
  readonly seed: number;
}

/** The limit is a time, so that a margin pays for whatever makes nodes slower. */
function limitsOf(timeMs: number): SearchOptions {
  const deadline = performance.now() + timeMs;
  return {
    shouldStop: () => performance.now() > deadline,
    isEnough: (stableDepths) => stableDepths > 12,
  };
}

function tuneMargins({ pairs, time, seed }: Options): void {
  const random = seededRandom(seed);
  const conditions = { limits: () => limitsOf(time), randomShare: RANDOM_SHARE, random };
  // The engines keep these objects, so changing them changes how the engines search.
  const tunings = [{ ...TUNING }, { ...TUNING }];
  const enginePairs = RULE_NAMES.map((rules) =>
    tunings.map((tuning) => new Engine(tablesFor(rules), STANDARD_SIZE, tuning)),
  );
  let played = 0;

  function playPair(...values: Tuning[]): number {
    tunings.forEach((tuning, index) => Object.assign(tuning, values[index]));
    const [first, second] = enginePairs[played++ % enginePairs.length];
    const opening = randomOpening(first, random);
    const leadOf = (black: Engine, white: Engine): number => {
      black.forget();
      white.forget();
      const game = playGame([black, white], opening, conditions);
      console.log(JSON.stringify(game));
      return Number(game.winner === 'black') - Number(game.winner === 'white');
    };
    return leadOf(first, second) - leadOf(second, first);
  }

  console.error(JSON.stringify(tune(TUNING, RANGES, pairs, random, playPair), null, 2));
}

new Command('tune')
  .option('--pairs <n>', 'pairs of games, with the colours swapped', positive, 5000)
  .option('--time <ms>', 'time for a move', positive, 15)
  .option('--seed <n>', 'for the openings and the steps', positive, 1)
  .action(tuneMargins)
  .parse();
