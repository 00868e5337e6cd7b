/**
 * `npm run fit -- [--out FILE] GAMES...` fits the engine's weights to files of games, one JSON
 * object a line. All games are fitted together first, and each rule set then departs from that.
 */
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { VALUE_FRACTION_BITS } from '../../src/engine/evaluate';
import { WEIGHT_SETS } from '../../src/engine/weights';
import { POINTS_PER_LOGIT, WEIGHT_COUNTS } from '../../src/engine/weights/features';
import { fitSet, type Logits } from './model';
import { collectSamples, readGames } from './samples';

const { values: options, positionals: files } = parseArgs({
  options: { out: { type: 'string', default: 'src/engine/weights/fitted.json' } },
  allowPositionals: true,
});

function toPoints(logits: Logits): string {
  const lines = Object.entries(logits).map(([name, values]) => {
    const scale =
      POINTS_PER_LOGIT << (name === 'ownValue' || name === 'otherValue' ? VALUE_FRACTION_BITS : 0);
    return `    "${name}": ${JSON.stringify(Array.from(values, (value) => Math.round(value * scale)))}`;
  });
  return `{\n${lines.join(',\n')}\n  }`;
}

const samples = collectSamples(files.flatMap(readGames));
const zeros = Object.fromEntries(
  Object.entries(WEIGHT_COUNTS).map(([name, count]) => [name, new Float64Array(count)]),
);
const unrestricted = {
  values: [...samples.freestyle.values, ...samples.standard.values],
  orders: [...samples.freestyle.orders, ...samples.standard.orders],
};
const shared = fitSet('freestyle', unrestricted, zeros as unknown as Logits, 3);
console.log(`shared: ${shared.report}`);

const sets = WEIGHT_SETS.map((set) => {
  const { logits, report } = fitSet(set, samples[set], shared.logits, 3);
  console.log(`${set}: ${report}`);
  return `  "${set}": ${toPoints(logits)}`;
});
writeFileSync(options.out, `{\n${sets.join(',\n')}\n}\n`);
