import { makeReviewText } from '../../src/render/review-text';

const move = (number, point, more) => ({
  number,
  color: number % 2 === 1 ? 'black' : 'white',
  point,
  judgement: 'best',
  variation: [],
  missedWin: null,
  allowedWin: null,
  forcedWin: null,
  ...more,
});

test('an estimate never reads as certain, and a proof is shown once, where it starts', () => {
  const proved = (...line) => ({ winProbability: 1, forcedWin: { color: 'black', line } });
  const moves = [
    move(1, 'h8', { winProbability: 0.999 }),
    move(2, 'pass', proved('g8', 'f8', 'k8')),
    move(3, 'g8', proved('f8', 'k8')),
  ];
  const review = { moves, accuracy: { black: 100, white: 99.5 }, turningPoint: null };
  const picture = { names: { black: 'A\u001b', white: null }, caption: 'Black wins on time.' };
  expect(makeReviewText(review, picture).split('\n')).toEqual([
    'Black (X): A\ufffd',
    'White (O)',
    'Black wins on time.',
    "Each percentage is Black's chance to win after the move.",
    '',
    '  1. Black h8     99.9%  best',
    '  2. White pass  100.0%  best        Black can now force a win: g8 f8 k8.',
    '  3. Black g8    100.0%  best',
    '',
    'Accuracy: Black 100%, White 99.5%.',
    'There was no turning point.',
    '',
  ]);
});
