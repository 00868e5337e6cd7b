import { seededRandom } from '../../src/engine/random';
import { logLikelihoodRatio, verdictOf } from '../../tools/match/sprt';
import { Tally } from '../../tools/match/tally';

const TEST = { low: 0, high: 60 };

function play(elo, random) {
  const tally = new Tally();
  const game = () => Number(random() < 1 / (1 + 10 ** (-elo / 400)));
  for (;;) {
    tally.add([game(), game()]);
    const verdict = verdictOf(tally, TEST);
    if (verdict) return { verdict, pairs: tally.pairCount };
  }
}

test.each([
  [TEST.low, 'high'],
  [TEST.high, 'low'],
])('at a true gain of %i it wrongly says %s about one time in 20', (elo, wrong) => {
  const random = seededRandom(1);
  const matches = Array.from({ length: 600 }, () => play(elo, random));
  const share = matches.filter(({ verdict }) => verdict === wrong).length / matches.length;
  expect(share).toBeGreaterThan(0.02);
  expect(share).toBeLessThan(0.08);
});

test('a large gain is found in few games', () => {
  const { verdict, pairs } = play(300, seededRandom(1));
  expect(verdict).toBe('high');
  expect(pairs).toBeLessThan(30);
});

test('two won pairs decide nothing', () => {
  const tally = new Tally();
  tally.add([1, 1]);
  tally.add([1, 1]);
  expect(logLikelihoodRatio(tally, TEST)).toBeGreaterThan(0);
  expect(verdictOf(tally, TEST)).toBeNull();
});
