import { PuzzleProver } from '../../../src/engine/puzzles/prover';
import { orThrow } from '../../../src/errors/refusal';
import { makeMove } from '../../../src/game/evolve';
import { resultOf } from '../../../src/game/game';
import { BASE_SETTINGS } from '../../../src/game/settings';
import { startGame } from '../../../src/game/start';
import { examinePosition, findPuzzles } from '../../../src/players/puzzles/finder';
import { judgeAttempt } from '../../../src/players/puzzles/judge';
import { moveListOf } from '../../../src/players/stones';
import { evenReview, MISSED, POSITION, SOLUTION, words } from '../../support/puzzles';

const START = POSITION.length;
const played = (moves, settings = {}) =>
  orThrow(startGame('id', { ...BASE_SETTINGS, ...settings }, moves, 0));
const ended = (game, winner, reason) => ({ ...game, result: resultOf(game, winner, reason) });

/** Those from `POSITION` on. Earlier ones are left out as an opening protocol's would be. */
function puzzlesOf(game, review = evenReview(game), progress = { moveCount: START }) {
  return findPuzzles(
    { ...game, progress: { ...game.progress, ...progress } },
    review,
    async (job) => examinePosition(job, () => false),
  );
}

afterEach(() => jest.restoreAllMocks());

const WIN_IN_THREE = { moveCount: START, kind: 'vcf', length: 3 };

test('a win that was taken is one puzzle, and its last two moves are none', async () => {
  expect(await puzzlesOf(played([...POSITION, ...SOLUTION]))).toEqual([
    { ...WIN_IN_THREE, missed: false },
  ]);
});

test('a win that was missed says so', async () => {
  expect(await puzzlesOf(played(MISSED))).toEqual([{ ...WIN_IN_THREE, missed: true }]);
});

test('a win that the review calls missed gets the deepest search, and so do attempts at it', async () => {
  // A real win that needs this search takes seconds, so an easy one is hidden from the others.
  const { proveWin } = PuzzleProver.prototype;
  jest.spyOn(PuzzleProver.prototype, 'proveWin').mockImplementation(function (effort) {
    return effort === 'deepest' ? proveWin.call(this, effort) : null;
  });
  const game = played(MISSED);
  const review = evenReview(game);
  expect(await puzzlesOf(game, review)).toEqual([]);
  review.moves[START].missedWin = SOLUTION;
  expect(await puzzlesOf(game, review)).toEqual([{ ...WIN_IN_THREE, missed: true }]);
  const puzzle = { rules: 'freestyle', size: 15, moves: moveListOf(game.moves.slice(0, START)) };
  expect(judgeAttempt({ ...puzzle, line: [] }, () => false).solution).toHaveLength(5);
});

test('of a run of wins, the first is a puzzle, and a later one only if it was missed', async () => {
  // Black has a four to spare on row 13, and plays it first.
  const withSpare = [...words('b13 a13 c13 o12 d13 o9'), ...POSITION];
  const find = async (rest) => {
    const game = played([...withSpare, ...words(rest)]);
    const puzzles = await puzzlesOf(game, undefined, { moveCount: withSpare.length });
    return puzzles.map(({ moveCount, missed }) => [moveCount - withSpare.length, missed]);
  };
  expect(await find('e13 f13 k8 l8 k7 k6 k11')).toEqual([[0, false]]);
  expect(await find('e13 f13 a1 c6 c7 c2')).toEqual([
    [0, false],
    [2, true],
  ]);
});

test.each([
  ['white', 'resignation', true],
  [null, 'agreement', true],
  ['black', 'resignation', false],
  [null, 'unknown', false],
])('the last position is a puzzle too: won by %s, by %s', async (winner, reason, missed) => {
  expect(await puzzlesOf(ended(played(POSITION), winner, reason))).toEqual([
    { ...WIN_IN_THREE, missed },
  ]);
});

test('a move is not called a miss while the review finds its player winning', async () => {
  const game = played(MISSED);
  const review = evenReview(game);
  review.moves[START].winProbability = 1;
  expect(await puzzlesOf(game, review)).toEqual([{ ...WIN_IN_THREE, missed: false }]);
});

test('there is none while an opening protocol has steps to come', async () => {
  const game = played(MISSED);
  expect(await puzzlesOf(game, undefined, { moveCount: START + 1 })).toEqual([]);
  expect(await puzzlesOf(game, undefined, { steps: [{ action: 'choose_color' }] })).toEqual([]);
});

test.each([
  ['a foul', 'renju', 'c12 a1 d12 a3 e11 a6 e10 o4 e12 d13'],
  ['two passes', 'freestyle', 'pass pass'],
])('there is none after %s that an imported game played past', async (_what, rules, before) => {
  const moves = [...words(before), ...POSITION].map((point, index) =>
    makeMove(index + 1, point, 15, null),
  );
  const game = ended({ ...played([], { rules }), moves }, 'white', 'resignation');
  expect(await puzzlesOf(game, undefined, { moveCount: words(before).length })).toEqual([]);
});
