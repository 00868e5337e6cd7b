import type { Figure } from './benchmark';
import { percentile } from './figures';
import { sized, upTo } from './size';

const SAMPLES = 200;

/**
 * Asks the smaller and the larger store in turn, one request at a time, and compares the medians.
 * `probe` gives the time of the `index`th request.
 */
export async function compareSizes<Stored>(
  label: string,
  both: readonly Stored[],
  probe: (stored: Stored, index: number) => Promise<number>,
  maxSlowdown = 1.5,
): Promise<Figure[]> {
  const times: number[][] = [[], []];
  for (const index of upTo(sized(SAMPLES, 20))) {
    for (const side of index % 2 === 0 ? [0, 1] : [1, 0])
      times[side].push(await probe(both[side], index));
  }
  const [few, many] = times.map((values) => percentile(values, 50));
  return [
    { label, value: many, unit: 'ms' },
    {
      label: '  over the smaller store',
      value: many / few,
      unit: 'times',
      target: { under: maxSlowdown },
    },
  ];
}
