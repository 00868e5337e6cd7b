/** `npm run train -- GAMES...` trains the network from random weights, and writes it quantised. */
import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import type { Weights } from '../../src/engine/network/weights';
import { type Random, seededRandom } from '../../src/engine/random';
import { positive } from '../arguments';
import { assemble } from '../assemble';
import { readGames } from './games';
import { Learner, LEARNER_SOURCE } from './learner';
import { type Sample, samplesOf } from './samples';

const BATCH = 256;
const PEAK_RATE = 0.005;
/** The rate rises over this share of the training, and then falls to 0. */
const WARM_UP = 0.03;
/** The ReLUs' leak falls to 0 at this share of the training. */
const LEAK = { first: 0.1, until: 0.6 };
/** One game in this many is only measured, to show whether the network learns or memorises. */
const HELD_OUT = 40;

interface Options {
  readonly epochs: number;
  readonly out: string;
}

function shuffle(samples: Sample[], random: Random): void {
  for (let index = samples.length - 1; index > 0; index--) {
    const other = Math.floor(random() * (index + 1));
    [samples[index], samples[other]] = [samples[other], samples[index]];
  }
}

/** JSON with a row of weights on each line. */
function format(weights: Weights): string {
  return `${JSON.stringify(weights).replaceAll('[[', '[\n[').replaceAll('],', '],\n')}\n`;
}

function train(files: string[], { epochs, out }: Options): void {
  const games = files.flatMap(readGames);
  const samples = games.filter((_, index) => index % HELD_OUT !== 0).flatMap(samplesOf);
  const heldOut = games.filter((_, index) => index % HELD_OUT === 0).flatMap(samplesOf);
  console.log(`${games.length} games, ${samples.length + heldOut.length} positions`);
  const random = seededRandom(1);
  const learner = new Learner(assemble(LEARNER_SOURCE), random);
  for (let epoch = 0; epoch < epochs; epoch++) {
    shuffle(samples, random);
    let seen = 0;
    for (let first = 0; first < samples.length; first += BATCH) {
      const progress = (epoch + first / samples.length) / epochs;
      const rate = PEAK_RATE * Math.min(progress / WARM_UP, 1 - progress);
      const leak = LEAK.first * Math.max(0, 1 - progress / LEAK.until);
      const batch = samples.slice(first, first + BATCH);
      seen += learner.learn(batch, rate, leak).value * (batch.length / samples.length);
    }
    const { value, order } = learner.measure(heldOut);
    const losses = [seen, value, order].map((loss) => loss.toFixed(4));
    console.log(
      `epoch ${epoch + 1}: value loss ${losses[0]}; held out, value ${losses[1]} and order ${losses[2]}`,
    );
  }
  writeFileSync(out, format(learner.quantise()));
}

new Command('train')
  .argument('<games...>', 'files from self-play, plain or compressed as .br')
  .option('--epochs <n>', 'passes over the games', positive, 18)
  .option('--out <file>', 'where the weights go', 'src/engine/network/trained.json')
  .action(train)
  .parse();
