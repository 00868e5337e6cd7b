import fc from 'fast-check';
import { Board } from '../../src/rules/board';
import { COLORS } from '../../src/rules/color';
import { forbiddenPoints } from '../../src/rules/forbidden';
import { MAX_SIZE, MIN_SIZE, RULE_NAMES } from '../../src/rules/rule-set';
import { winningStones } from '../../src/rules/win';
import { literalForbiddenPoints, literalWinningStones } from './literal-rules';
import { allPoints, SEED, sortedNames, turnsOf } from './positions';

/** A crowded square somewhere on the board: scattered stones would hardly ever form a line. */
function crowd(size, weights) {
  const side = Math.min(size, 9);
  const corner = fc.nat(size - side);
  const cell = fc.oneof(
    { arbitrary: fc.constant(null), weight: weights.empty },
    { arbitrary: fc.constant('black'), weight: weights.black },
    { arbitrary: fc.constant('white'), weight: weights.white },
  );
  const cells = fc.array(cell, { minLength: side * side, maxLength: side * side });
  return fc.tuple(corner, corner, cells).map(([top, left, colors]) =>
    allPoints(side)
      .map(({ row, col }, index) => ({ row: row + top, col: col + left, color: colors[index] }))
      .filter(({ color }) => color !== null),
  );
}

const renjuPosition = fc
  .integer({ min: 4, max: 12 })
  .chain((black) => crowd(15, { empty: 16, black, white: 1 }));

const lastMoveOfAnyGame = fc
  .tuple(fc.integer({ min: MIN_SIZE, max: MAX_SIZE }), fc.constantFrom(...COLORS))
  .chain(([size, color]) =>
    fc.record({
      size: fc.constant(size),
      stones: crowd(size, { empty: 1, black: 2, white: 2, [color]: 8 }),
      rules: fc.constantFrom(...RULE_NAMES),
      pick: fc.nat(),
    }),
  )
  .filter(({ stones }) => stones.length > 0)
  .map(({ pick, ...game }) => ({ ...game, last: game.stones[pick % game.stones.length] }));

const check = (arbitrary, numRuns, predicate) =>
  fc.assert(fc.property(arbitrary, predicate), { seed: SEED, numRuns });

describe('forbidden points', () => {
  test('agree with a literal reading of the rules', () => {
    const reasons = new Set();
    check(renjuPosition, 100, (stones) => {
      const board = Board.from(15, stones);
      const expected = literalForbiddenPoints(board.rows());
      expect(forbiddenPoints(board)).toEqual(expected);
      for (const { reason } of expected) reasons.add(reason);
    });
    expect(reasons).toEqual(new Set(['overline', 'double_four', 'double_three']));
  });

  test('are found without changing the board', () => {
    check(renjuPosition, 200, (stones) => {
      const board = Board.from(15, stones);
      forbiddenPoints(board);
      expect(board.cells).toEqual(Board.from(15, stones).cells);
    });
  });

  test('turn with the board', () => {
    check(renjuPosition, 100, (stones) => {
      const points = forbiddenPoints(Board.from(15, stones));
      for (const turn of turnsOf(15)) {
        const expected = points.map(turn).sort((a, b) => a.row - b.row || a.col - b.col);
        expect(forbiddenPoints(Board.from(15, stones.map(turn)))).toEqual(expected);
      }
    });
  });
});

describe('winning stones', () => {
  test('agree with a brute-force scan', () => {
    const outcomes = new Set();
    check(lastMoveOfAnyGame, 1000, ({ size, stones, rules, last }) => {
      const board = Board.from(size, stones);
      const expected = literalWinningStones(board.rows(), last, last.color, rules);
      const found = winningStones(board, last, last.color, rules);
      expect(sortedNames(found, size)).toEqual(sortedNames(expected, size));
      outcomes.add(`${rules} ${last.color} ${found.length > 0}`);
    });
    expect(outcomes.size).toBe(RULE_NAMES.length * COLORS.length * 2);
  });

  test('turn with the board', () => {
    check(lastMoveOfAnyGame, 300, ({ size, stones, rules, last }) => {
      const line = winningStones(Board.from(size, stones), last, last.color, rules);
      for (const turn of turnsOf(size)) {
        const board = Board.from(size, stones.map(turn));
        const found = winningStones(board, turn(last), last.color, rules);
        expect(sortedNames(found, size)).toEqual(sortedNames(line.map(turn), size));
      }
    });
  });
});
