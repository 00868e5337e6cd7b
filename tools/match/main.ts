/** `npm run match -- FIRST SECOND` plays two Gomocup-protocol commands against each other. */
import { Command, InvalidArgumentError, Option } from 'commander';
import { OutsideEngine } from '../../src/players/gomocup/outside-engine';
import { RULE_NAMES, type RuleName } from '../../src/rules/rule-set';
import { positive } from '../arguments';
import { type Mover, playGame, readOpenings } from './game';
import { BOUND, type Hypotheses, logLikelihoodRatio, verdictOf } from './sprt';
import { Tally } from './tally';

interface Options {
  readonly rules: RuleName;
  readonly size: number;
  readonly games: number;
  readonly time: number;
  readonly secondTime?: number;
  readonly tolerance: number;
  readonly concurrency: number;
  readonly openings?: string;
  readonly sprt?: Hypotheses;
}

class Contestant {
  readonly faults: string[] = [];
  private readonly times: number[] = [];

  constructor(
    private readonly command: string,
    private readonly timeMs: number,
    private readonly options: Options,
  ) {}

  launch(): OutsideEngine {
    const words = [...this.command.matchAll(/"([^"]*)"|\S+/g)].map(
      ([word, quoted]) => quoted ?? word,
    );
    return new OutsideEngine(words, this.options.rules, this.options.size);
  }

  mover(engine: OutsideEngine): Mover {
    return async (moves) => {
      const start = performance.now();
      const point = await engine.move(moves, this.timeMs, this.timeMs + this.options.tolerance);
      this.times.push(performance.now() - start);
      return point;
    };
  }

  toString(): string {
    const mean = this.times.reduce((sum, ms) => sum + ms, 0) / this.times.length;
    const longest = this.times.reduce((most, ms) => Math.max(most, ms), 0);
    const faults = `${this.faults.length} lost by time or foul${this.faults.length > 0 ? `, such as: ${this.faults[0]}` : ''}`;
    return `${this.command}: ${mean.toFixed(0)} ms a move of ${this.timeMs} allowed, at most ${longest.toFixed(0)}; ${faults}`;
  }
}

async function match(first: string, second: string, options: Options): Promise<void> {
  const contestants = [
    new Contestant(first, options.time, options),
    new Contestant(second, options.secondTime ?? options.time, options),
  ];
  const openings = readOpenings(options.rules, options.openings);
  const tally = new Tally();
  let pairsBegun = 0;
  let verdict: keyof Hypotheses | null = null;

  async function playPairs(): Promise<void> {
    const engines = contestants.map((contestant) => contestant.launch());
    try {
      while (2 * pairsBegun < options.games && verdict === null) {
        const opening = openings[pairsBegun++ % openings.length];
        const pair: number[] = [];
        for (const [black, white] of [
          [0, 1],
          [1, 0],
        ]) {
          for (const engine of engines) await engine.reset();
          const movers = {
            black: contestants[black].mover(engines[black]),
            white: contestants[white].mover(engines[white]),
          };
          const { winner, fault } = await playGame(options.rules, options.size, opening, movers);
          const loser = winner === 'black' ? white : black;
          pair.push(winner === null ? 0.5 : loser);
          if (fault === null) continue;
          contestants[loser].faults.push(fault);
          engines[loser].close();
          engines[loser] = contestants[loser].launch();
        }
        tally.add(pair);
        if (options.sprt) verdict ??= verdictOf(tally, options.sprt);
        if (process.stderr.isTTY) process.stderr.write(`\r${String(tally)} `);
      }
    } finally {
      for (const engine of engines) engine.close();
    }
  }

  await Promise.all(Array.from({ length: options.concurrency }, playPairs));
  if (process.stderr.isTTY) process.stderr.write('\r');
  console.log(
    [`The first scores ${String(tally)} in ${options.rules}.`, ...contestants].join('\n'),
  );
  if (options.sprt) console.log(describeTest(tally, options.sprt, verdict));
}

function describeTest(tally: Tally, test: Hypotheses, verdict: keyof Hypotheses | null): string {
  if (verdict === 'high')
    return `SPRT passed: the gain is nearer ${test.high} Elo than ${test.low}.`;
  if (verdict === 'low')
    return `SPRT failed: the gain is nearer ${test.low} Elo than ${test.high}.`;
  const ratio = logLikelihoodRatio(tally, test).toFixed(2);
  return `SPRT is undecided: the log-likelihood ratio is ${ratio}, and needs ±${BOUND.toFixed(2)}.`;
}

function hypotheses(text: string): Hypotheses {
  const [, low, high] = (/^(-?\d+),(-?\d+)$/.exec(text) ?? []).map(Number);
  if (!(low < high)) throw new InvalidArgumentError('Expected two rising numbers, such as 0,20.');
  return { low, high };
}

new Command('match')
  .argument('<first>', 'a command, with its arguments')
  .argument('<second>')
  .addOption(new Option('--rules <name>').choices(RULE_NAMES).default('freestyle'))
  .option('--size <n>', 'board size', positive, 15)
  .option('--games <n>', 'games, in pairs with the colours swapped', positive, 200)
  .option('--time <ms>', 'timeout_turn', positive, 100)
  .option(
    '--second-time <ms>',
    'another timeout_turn for the second, as engines keep different margins',
    positive,
  )
  .option('--tolerance <ms>', 'how late a move may be before it loses', positive, 1000)
  .option('--concurrency <n>', 'games at once', positive, 1)
  .option('--openings <file>', 'one opening a line, such as h8i9j10')
  .option(
    '--sprt <low,high>',
    'stop early once the gain in Elo is known to be nearer one',
    hypotheses,
  )
  .action(match)
  .parseAsync()
  .catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
