import { Tally } from '../../tools/match/tally';

function tallyOf(...pairs) {
  const tally = new Tally();
  for (const pair of pairs) tally.add(pair);
  return tally;
}

test('it prints the score, its margin and the counts', () => {
  expect(String(tallyOf([1, 1], [1, 0.5], [0, 1], [0.5, 0]))).toBe(
    '62.5% ± 31.6 (4 won, 2 lost, 2 drawn)',
  );
});

test('openings that one colour always wins add no doubt', () => {
  expect(tallyOf([1, 0], [0, 1], [1, 0])).toMatchObject({ score: 0.5, margin: 0 });
});

test('200 games in pairs that go either way are good to ten points', () => {
  const pairs = Array.from({ length: 100 }, (_, index) => [index % 2, index % 2]);
  expect(tallyOf(...pairs).margin).toBeCloseTo(0.098, 2);
});
