/** `npm run bench -- [name...]`. A new benchmark is one file, and one entry in the list below. */
import { availableParallelism, cpus } from 'node:os';
import { accountMoves } from './account-moves';
import { accountScale } from './account-scale';
import { accountStreams } from './account-streams';
import { archive } from './archive';
import type { Benchmark } from './benchmark';
import { busy } from './busy';
import { engine } from './engine';
import { explorer } from './explorer';
import { makeLine, meetsTarget } from './figures';
import { idle } from './idle';
import { importing } from './import';
import { levels } from './levels';
import { load } from './load';
import { pictures } from './pictures';
import { puzzles } from './puzzles';
import { referee } from './referee';
import { review } from './review';
import { scale } from './scale';
import { search } from './search';
import { signIns } from './sign-ins';
import { spectators, streams } from './streams';
import { study } from './study';
import { tournament } from './tournament';
import { worker } from './worker';

const BENCHMARKS: readonly Benchmark[] = [
  referee,
  idle,
  load,
  scale,
  search,
  streams,
  spectators,
  engine,
  worker,
  busy,
  levels,
  importing,
  archive,
  explorer,
  pictures,
  review,
  puzzles,
  study,
  accountMoves,
  signIns,
  accountScale,
  accountStreams,
  tournament,
];

function benchmarkNamed(name: string): Benchmark {
  const benchmark = BENCHMARKS.find((benchmark) => benchmark.name === name);
  if (benchmark) return benchmark;
  const names = BENCHMARKS.map((benchmark) => benchmark.name).join(', ');
  throw new Error(`there is no benchmark "${name}". Choose from ${names}.`);
}

async function main(names: readonly string[]): Promise<void> {
  const chosen = names.length > 0 ? names.map(benchmarkNamed) : BENCHMARKS;
  console.log(
    `Node ${process.version}, ${process.platform}, ${availableParallelism()} cores of ${cpus()[0]?.model}`,
  );
  for (const benchmark of chosen) {
    console.log(`\n${benchmark.name}: ${benchmark.summary}`);
    const figures = await benchmark.run();
    for (const figure of figures) console.log(makeLine(figure));
    if (!figures.every(meetsTarget)) process.exitCode = 1;
  }
}

// An exit, unlike death by a signal, runs the handler that stops the server.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(`bench: ${error instanceof Error ? error.message : String(error)}`);
  process.exit(1);
});
