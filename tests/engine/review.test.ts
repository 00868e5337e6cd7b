/** Only what any good engine must find is asserted here. */
import { accuracyOf, judge, turningPointOf } from '../../src/engine/review/verdicts';
import { engineFor } from '../../src/players/engines';
import { reviewGame, reviewMove } from '../../src/players/reviewer';
import { by, choose, given } from '../game/scenario';

const weighed = (before, after, more = {}) => ({
  before,
  after,
  isBest: before === after,
  missesWin: false,
  allowsWin: false,
  isOpening: false,
  ...more,
});

test.each([
  [0.5, 0.5, {}, 'best'],
  [0.5, 0.451, {}, 'good'],
  [0.5, 0.449, {}, 'inaccuracy'],
  [0.5, 0.399, {}, 'mistake'],
  [0.5, 0.349, {}, 'blunder'],
  [1, 0.92, { missesWin: true }, 'blunder'],
  [1, 0.98, { missesWin: true }, 'inaccuracy'],
  [0.08, 0, { allowsWin: true }, 'blunder'],
  [0.02, 0, { allowsWin: true }, 'inaccuracy'],
])('from %d to %d with %j is %s', (before, after, more, judgement) => {
  expect(judge(weighed(before, after, more))).toBe(judgement);
});

test('accuracy is the mean over the moves that count', () => {
  const moves = [weighed(0.5, 0.4), weighed(1, 0, { isOpening: true }), weighed(0.5, 0.5)];
  expect([accuracyOf(moves, 'black'), accuracyOf(moves, 'white')]).toEqual([82.3, 100]);
});

test.each([
  ['the last of two blunders', [0.5, 0.5, 0.8, 0.8, 1], 'black', 4],
  ['a blunder before a lesser error', [0.5, 0.5, 0.8, 0.8, 0.87], 'black', 2],
  ['an error after the winner was level again', [0.5, 0.5, 0.9, 0.48, 0.56], 'black', 4],
  ['a slip that crosses the middle', [0.49, 0.49, 0.52, 0.52, 0.55], 'black', 2],
  ['none if the winner was behind', [0.5, 0.5, 0.9], 'white', null],
  ['none in a draw', [0.5, 0.5, 0.9], null, null],
])('the turning point is %s', (_, blacksChances, winner, number) => {
  const moves = blacksChances.slice(1).map((after, index) => {
    const before = blacksChances[index];
    return index % 2 === 0 ? weighed(before, after) : weighed(1 - before, 1 - after);
  });
  expect(turningPointOf(moves, winner)).toBe(number);
});

const review = ({ game }) =>
  reviewGame(game, async (job) =>
    reviewMove(engineFor(job.rules, job.size), { ...job, nodes: 2000 }, () => false),
  );

test('a missed and an allowed win come with lines that the referee confirms', async () => {
  const moves = 'h8 c3 a15 c4 i8 o1 j8 c5 o15 c6 c7 c2'.split(' ');
  const reviewed = await review(given({}, ...moves));
  const winnerAfter = (count, line) =>
    given({}, ...moves.slice(0, count), ...line).game.result.winner;
  const [ignoring, missing] = reviewed.moves.slice(7);

  expect(missing).toMatchObject({
    judgement: 'blunder',
    winProbability: 0,
    best: missing.missedWin[0],
  });
  expect(winnerAfter(8, missing.missedWin)).toBe('black');
  expect(winnerAfter(9, missing.allowedWin)).toBe('white');
  expect(ignoring.winProbability).toBe(1);
  expect(winnerAfter(8, ignoring.allowedWin)).toBe('black');
  expect(reviewed.turningPoint).toBe(9);
});

test('the only block is the best move, and the chance moves only against the mover', async () => {
  const { moves } = await review(given({}, 'h8 g8 i8 a1 j8 o1 k8 l8 a15', by('player1', 'resign')));
  expect(moves[7]).toMatchObject({ point: 'l8', best: 'l8', judgement: 'best', allowedWin: null });
  for (const [index, { color, winProbability }] of moves.slice(1).entries()) {
    const gain = (winProbability - moves[index].winProbability) * (color === 'black' ? 1 : -1);
    expect(gain).toBeLessThanOrEqual(0);
  }
});

test('neither a slower win nor a move in a lost position is blamed', async () => {
  const { moves } = await review(given({}, 'h8 a1 i8 o1 j8 a15 k8 o15 c3 g8 l8'));
  for (const move of moves.slice(6))
    expect(move).toMatchObject({
      winProbability: 1,
      judgement: expect.stringMatching(/best|good/),
      missedWin: null,
      allowedWin: null,
    });
});

test('a forbidden stone that loses is the turning point', async () => {
  const game = given({ rules: 'renju', onForbidden: 'lose' }, 'h8 a1 i8 o1 j9 a15 j10 o15 j8');
  const { moves, turningPoint } = await review(game);
  expect([moves[8].judgement, moves[8].winProbability, turningPoint]).toEqual(['blunder', 0, 9]);
});

test("a protocol's stones are not judged", async () => {
  const game = given({ opening: 'swap' }, 'a1 h8 o1', choose('white'), by('player1', 'resign'));
  expect(await review(game)).toMatchObject({
    moves: Array(3).fill({ judgement: 'opening' }),
    accuracy: { black: 100, white: 100 },
  });
});

test('passes are reviewed too', async () => {
  const { moves, turningPoint } = await review(given({ size: 5 }, 'c3 pass pass'));
  expect([moves.map(({ point }) => point), turningPoint]).toEqual([['c3', 'pass', 'pass'], null]);
});
