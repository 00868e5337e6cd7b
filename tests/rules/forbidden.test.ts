import { Board } from '../../src/rules/board';
import { forbiddenPoints, forbiddenReason } from '../../src/rules/forbidden';
import { makePoint, parsePoint } from '../../src/rules/point';
import { winningStones } from '../../src/rules/win';
import { literalVerdict } from './literal-rules';
import { boardOf, movesOf, readCases, stonesOf, turnsOf } from './positions';

const H8 = parsePoint('h8', 15);

const makesFive = (board, point) => winningStones(board, point, 'black', 'renju').length > 0;

describe('Black on h8', () => {
  test.each(readCases('verdicts-on-h8.jsonl'))('$verdict: $why', ({ black, white, verdict }) => {
    for (const turn of turnsOf(15)) {
      const board = Board.from(15, stonesOf(black, white).map(turn));
      expect(forbiddenReason(board, H8) ?? (makesFive(board, H8) ? 'five' : 'legal')).toBe(verdict);
      expect(literalVerdict(board.rows(), H8)).toBe(verdict);
    }
  });
});

test('three stones against the edge are no three', () => {
  expect(forbiddenReason(boardOf('a8 c8 b7 b9'), parsePoint('b8', 15))).toBeNull();
  expect(forbiddenReason(boardOf('b8 d8 c7 c9'), parsePoint('c8', 15))).toBe('double_three');
});

test("White's shapes forbid nothing", () => {
  expect(forbiddenPoints(boardOf('', 'g8 i8 h7 h9'))).toEqual([]);
});

describe('positions on which two other referees agree', () => {
  const cases = readCases('forbidden.jsonl');

  test.each([0, 1, 2, 3, 4])('recursion depth %i', (depth) => {
    const sample = cases.filter((position) => position.depth === depth);
    expect(sample.length).toBeGreaterThan(0);
    for (const { moves, forbidden, fives = [] } of sample) {
      const board = Board.from(15, movesOf(moves));
      const found = forbiddenPoints(board).map((point) => [makePoint(point, 15), point.reason]);
      // The moves are compared too, so that a failure shows its position.
      expect({ moves, forbidden: Object.fromEntries(found) }).toEqual({ moves, forbidden });
      // `fives` names some of Black's winning points, not all of them.
      expect(fives.filter((name) => makesFive(board, parsePoint(name, 15)))).toEqual(fives);
    }
  });
});
