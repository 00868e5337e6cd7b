/** `npm run -s self-play -- --games 1000 > games.jsonl` makes games to train the network on. */
import { Command, Option } from 'commander';
import { Engine, tablesFor } from '../../src/engine/engine';
import { rankByOrder } from '../../src/engine/moves';
import { pointOf, Side } from '../../src/engine/position/geometry';
import { pick, type Random, seededRandom } from '../../src/engine/random';
import { Score } from '../../src/engine/score';
import { sensibleCells } from '../../src/engine/search/root';
import { makePoint } from '../../src/rules/point';
import { RULE_NAMES, type RuleName, STANDARD_SIZE } from '../../src/rules/rule-set';
import { positive } from '../arguments';
import type { TrainingGame } from './games';
import { randomOpening } from './random-opening';

/** Longer games are mostly dead draws, which would crowd out the positions that matter. */
const DRAWN_AFTER = 90;
/** A game ends once the search sees a five this near, because it needs no evaluation from there. */
const PLIES_TO_FIVE = 7;
/** A search meets many positions that follow a poor move, so the games must have some too. */
const RANDOM_MOVE = { chance: 0.08, among: 8 };

interface Options {
  readonly rules: RuleName[];
  readonly games: number;
  readonly nodes: number;
  readonly seed: number;
}

function playGame(engine: Engine, nodes: number, random: Random): TrainingGame {
  const { position } = engine;
  const nameOf = (cell: number): string => makePoint(pointOf(cell), position.size);
  const moves = randomOpening(engine, random);
  const scores: (number | null)[] = moves.map(() => null);
  const passedOver: Record<number, string> = {};
  let winner: TrainingGame['winner'] = null;
  while (moves.length < DRAWN_AFTER && !winner) {
    const isEnough = (stableDepths: number): boolean => stableDepths > 12;
    const [best] = engine.search({ nodes, confirmations: 1, isEnough }).lines;
    let { cell } = best;
    if (Math.abs(best.score) >= Score.Win - PLIES_TO_FIVE) {
      winner = best.score > 0 === (position.side === Side.Black) ? 'black' : 'white';
    } else if (random() < RANDOM_MOVE.chance) {
      const likely = rankByOrder(position, sensibleCells(position)).slice(0, RANDOM_MOVE.among);
      cell = pick(likely, random).cell;
    }
    if (cell !== best.cell) passedOver[moves.length] = nameOf(best.cell);
    moves.push(nameOf(cell));
    scores.push(best.score);
    position.play(cell);
  }
  const { rules } = position.tables;
  return { rules, size: position.size, winner, moves: moves.join(' '), scores, passedOver };
}

function selfPlay({ rules, games, nodes, seed }: Options): void {
  const engines = rules.map((name) => new Engine(tablesFor(name), STANDARD_SIZE));
  const random = seededRandom(seed);
  for (let played = 0; played < games; played++)
    console.log(JSON.stringify(playGame(engines[played % engines.length], nodes, random)));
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
