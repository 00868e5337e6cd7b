/** `npm run self-play -- --rules renju --games 1000 > games.jsonl` makes games for `npm run fit`. */
import { parseArgs } from 'node:util';
import { Engine, tablesFor } from '../../src/engine/engine';
import { pointOf } from '../../src/engine/position/geometry';
import { seededRandom } from '../../src/engine/random';
import type { RuleName } from '../../src/rules/rule-set';
import { playGame, type Mover } from '../match/game';
import { randomOpening } from './random-opening';
import type { PlayedGame } from './samples';

const SIZE = 15;
/** Longer games are mostly dead draws, which would crowd out the positions that matter. */
const DRAWN_AFTER = 110;

const { values: options } = parseArgs({
  options: {
    rules: { type: 'string', default: 'freestyle' },
    games: { type: 'string', default: '1000' },
    nodes: { type: 'string', default: '3000' },
    seed: { type: 'string', default: '1' },
  },
});

async function main(): Promise<void> {
  const rules = options.rules as RuleName;
  const engine = new Engine(tablesFor(rules), SIZE);
  const random = seededRandom(Number(options.seed));
  for (let played = 0; played < Number(options.games); played++) {
    const opening = randomOpening(engine, random);
    const scores: (number | null)[] = opening.map(() => null);
    const mover: Mover = (moves) => {
      engine.setUp(moves);
      const best = engine
        .search({ nodes: Number(options.nodes), isEnough: (stable) => stable > 8 })
        .lines.at(0);
      scores.push(best?.score ?? null);
      return best ? pointOf(best.cell) : null;
    };
    const { winner, moves } = await playGame(
      rules,
      SIZE,
      opening,
      { black: mover, white: mover },
      DRAWN_AFTER,
    );
    const game: PlayedGame = { rules, size: SIZE, winner, moves: moves.join(' '), scores };
    console.log(JSON.stringify(game));
  }
}

void main();
