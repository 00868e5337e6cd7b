/** `npm run -s self-play -- --games 1000 > games.jsonl` makes games to train the network on. */
import { Command, Option } from 'commander';
import { Engine, tablesFor } from '../../src/engine/engine';
import { seededRandom } from '../../src/engine/random';
import type { SearchOptions } from '../../src/engine/search/root';
import { RULE_NAMES, type RuleName, STANDARD_SIZE } from '../../src/rules/rule-set';
import { positive } from '../arguments';
import { playGame } from './play-game';
import { randomOpening } from './random-opening';

const RANDOM_SHARE = 0.08;

interface Options {
  readonly rules: RuleName[];
  readonly games: number;
  readonly nodes: number;
  readonly seed: number;
}

function selfPlay({ rules, games, nodes, seed }: Options): void {
  const engines = rules.map((name) => new Engine(tablesFor(name), STANDARD_SIZE));
  const random = seededRandom(seed);
  const limits = (): SearchOptions => ({ nodes, isEnough: (stableDepths) => stableDepths > 12 });
  const conditions = { limits, randomShare: RANDOM_SHARE, random };
  for (let played = 0; played < games; played++) {
    const engine = engines[played % engines.length];
    const game = playGame([engine, engine], randomOpening(engine, random), conditions);
    console.log(JSON.stringify(game));
  }
}

new Command('self-play')
  .addOption(
    new Option('--rules <names...>', 'taken in turn').choices(RULE_NAMES).default(RULE_NAMES),
  )
  .option('--games <n>', 'games to play', positive, 1000)
  .option('--nodes <n>', 'nodes to search for a move', positive, 4000)
  .option('--seed <n>', 'the same seed gives the same games', positive, 1)
  .action(selfPlay)
  .parse();
