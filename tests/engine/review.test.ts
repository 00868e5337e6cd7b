/** Only what any good engine must find is asserted here. */
import { accuracyOf, judge, turningPointOf } from '../../src/engine/review/verdicts';
import { Engine, tablesFor } from '../../src/engine/engine';
import { engineFor } from '../../src/players/engines';
import { reviewGame, reviewMove } from '../../src/players/reviewer';
import { by, choose, given, offer, select } from '../game/scenario';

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
  [0.5, 0.1, { isOpening: true }, 'opening'],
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

test('an error in a position that is already lost is not the turning point', () => {
  const moves = [weighed(0.5, 0.43), weighed(1, 1), weighed(0, 0, { allowsWin: true })];
  expect(turningPointOf(moves, 'white')).toBe(1);
});

const ERRORS = ['inaccuracy', 'mistake', 'blunder'];
const RESIGN = by('player1', 'resign');

/** Every review that a test makes is also held to the promises that all reviews keep. */
async function review({ game }, engineOf = engineFor) {
  const reviewed = await reviewGame(game, async (job) =>
    reviewMove(engineOf(job.rules, job.size), { ...job, nodes: 2000 }, () => false),
  );
  const { rules, size, onForbidden } = game.settings;
  const points = game.moves.map(({ point }) => point);
  const winnerAfter = (count, line) =>
    given({ rules, size, onForbidden }, ...points.slice(0, count), ...line).game.result?.winner;
  for (const move of reviewed.moves) {
    const { number, color, best, variation, missedWin, allowedWin, forcedWin } = move;
    const isError = ERRORS.includes(move.judgement);
    expect(variation[0]).toBe(isError ? best : undefined);
    if (isError) expect(best).not.toBe(move.point);
    if (missedWin || allowedWin) expect(isError).toBe(true);
    const variationsWinner = winnerAfter(number - 1, variation);
    if (missedWin) expect([variation, variationsWinner]).toEqual([missedWin, color]);
    if (allowedWin) expect(forcedWin.line).toEqual(allowedWin);
    expect(forcedWin?.color).toBe({ 0: 'white', 1: 'black' }[move.winProbability]);
    if (forcedWin) expect(winnerAfter(number, forcedWin.line)).toBe(forcedWin.color);
  }
  return reviewed;
}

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

test('the stones after the last swap are judged, and do not colour the opening', async () => {
  const game = given({ rules: 'renju', opening: 'rif' }, 'h8 h9 j6', choose('white'), 'a1', RESIGN);
  const { moves, accuracy } = await review(game);
  expect(moves.map(({ judgement }) => judgement)).toEqual([...Array(3).fill('opening'), 'blunder']);
  expect(moves[2].winProbability).toBeLessThan(moves[3].winProbability - 0.15);
  expect(moves[3].variation.length).toBeGreaterThan(1);
  expect([accuracy.black, accuracy.white < 50]).toEqual([100, true]);
});

test.each([
  ['a swap that is still to come', { opening: 'swap2' }, ['a1 h8'], 2],
  [
    'two more stones',
    { opening: 'swap2' },
    ['a1 h8 o1', { type: 'place_two' }, 'h9 a15', choose('white'), 'h7'],
    5,
  ],
  ['no swap', { opening: 'pro' }, ['h8 h9 h5 i9'], 0],
])('a protocol with %s has the right opening stones', async (_, settings, steps, count) => {
  const { moves } = await review(given(settings, ...steps, RESIGN));
  expect(moves.map(({ judgement }) => judgement === 'opening')).toEqual(
    moves.map(({ number }) => number <= count),
  );
});

test('a better move and its line keep to the zones of the protocol', async () => {
  const points = ['h8', 'a1', 'a15'];
  const { moves } = await review(given({ opening: 'pro' }, ...points, RESIGN));
  expect(moves.map(({ variation }) => variation.length > 0)).toEqual([false, true, true]);
  for (const [index, { variation }] of moves.entries())
    given({ opening: 'pro' }, ...points.slice(0, index), ...variation);
});

test('a fifth move is not blamed for being worse than the offer that White rejected', async () => {
  const fourth = given({ rules: 'renju', opening: 'rif' }, 'h8 h9 j6', choose('white'), 'i9');
  const fifthOf = async (game) => (await review(game.and(RESIGN))).moves[4];
  const free = await fifthOf(given({ rules: 'renju' }, 'h8 h9 j6 i9 a1'));
  const selected = await fifthOf(fourth.and(offer(`${free.best} a1`), select('a1')));
  expect(selected.judgement).toBe('blunder');
  expect(selected.best).not.toBe(free.best);
});

test.each([
  ['in a game that already looks lost', 'h8 a1 i8 o1 j8 a15'],
  ['in a game that is proved lost', 'h8 a1 h9 o1 c3 a3 d3 o3 c4 a5 i8 o5 j8 a15'],
  ['beside a second one', 'h8 a1 i8 o1 j9 a3 j10 o3 j8 a15'],
])('ignoring an open three %s is an error', async (_, points) => {
  const { judgement, allowedWin, best } = (await review(given({}, points, RESIGN))).moves.at(-1);
  expect([ERRORS.includes(judgement), allowedWin.length]).toEqual([true, 3]);
  expect(['g8', 'k8', 'j7', 'j11']).toContain(best);
});

test('after a pass, drawing by a second pass is better than losing', async () => {
  const { moves } = await review(given({}, 'h8 a1 i8 o1 j8 a15 k8 o15 pass c3 g8'));
  expect(moves[8]).toMatchObject({ judgement: 'blunder', winProbability: 0.5 });
  expect(moves[9]).toMatchObject({ judgement: 'blunder', variation: ['pass'] });
});

test('a proof reaches back over both colours to the error that allowed it', async () => {
  const { moves } = await review(given({}, 'h8 a1 i8 o1 j9 a3 j10 o3 j8 k8 j7 j6 j11'));
  const first = moves.findIndex(({ forcedWin }) => forcedWin);
  expect(first).toBeLessThanOrEqual(7);
  expect(moves[first].allowedWin).not.toBeNull();
  expect(moves.slice(first).filter(({ forcedWin }) => forcedWin?.color !== 'black')).toEqual([]);
});

test('a review does not depend on what the engine searched before', async () => {
  const game = given({ rules: 'renju' }, 'h8 h9 i9 g7 i7 i8 g9 j6 j7 g10 k7 f11', RESIGN);
  const onNewEngines = await review(game, (rules, size) => new Engine(tablesFor(rules), size));
  const busyEngine = (rules, size) => {
    const engine = engineFor(rules, size);
    engine.setUp(game.game.moves.slice(0, 6));
    engine.search({ nodes: 5000 });
    return engine;
  };
  expect(await review(game, busyEngine)).toEqual(onNewEngines);
});

test('passes are reviewed too', async () => {
  const { moves, turningPoint } = await review(given({ size: 5 }, 'c3 pass pass'));
  expect([moves.map(({ point }) => point), turningPoint]).toEqual([['c3', 'pass', 'pass'], null]);
});
