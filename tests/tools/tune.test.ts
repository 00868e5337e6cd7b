import { seededRandom } from '../../src/engine/random';
import { TUNING } from '../../src/engine/search/tuning';
import { tune } from '../../tools/train/spsa';
import { runSource } from '../support/process';

test('values move to the best ones through noisy results, and never below their least', () => {
  const random = seededRandom(1);
  const strength = ({ up, down, held }) =>
    -((up - 40) ** 2 + (down + 30) ** 2 + (held + 50) ** 2) / 5000;
  const ranges = { up: { step: 10 }, down: { step: 10 }, held: { step: 10, least: 1 } };
  const tried = [];
  const tuned = tune({ up: 0, down: 0, held: 20 }, ranges, 20_000, random, (first, second) => {
    tried.push(first.held, second.held);
    return random() < 0.5 + strength(first) - strength(second) ? 1 : -1;
  });
  expect(Math.abs(tuned.up - 40)).toBeLessThan(4);
  expect(Math.abs(tuned.down + 30)).toBeLessThan(4);
  expect(tuned.held).toBeLessThan(4);
  expect(tried.filter((value) => value < 1 || !Number.isInteger(value))).toEqual([]);
});

test('the command plays each opening twice, and prints every margin', async () => {
  const { stdout, stderr } = await runSource('tools/train/tune.ts', ['--pairs', '2', '--time', '1'])
    .ended;
  const openings = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(({ moves, scores }) => moves.split(' ').filter((_, index) => scores[index] === null));
  expect(openings).toEqual([openings[0], openings[0], openings[2], openings[2]]);
  expect(Object.keys(JSON.parse(stderr))).toEqual(Object.keys(TUNING));
}, 60_000);
