import { Board } from '../../src/rules/board';
import { COLORS } from '../../src/rules/color';
import { isOnBoard, parsePoint } from '../../src/rules/point';
import { RULE_NAMES, RULE_SETS } from '../../src/rules/rule-set';
import { winningStones } from '../../src/rules/win';
import { allPoints, along, boardOf, colored, DIRECTIONS, sortedNames } from './positions';

const linesOf = (length, size) =>
  DIRECTIONS.flatMap((direction) =>
    allPoints(size)
      .filter((start) => isOnBoard(along(start, direction, length - 1), size))
      .map((start) => Array.from({ length }, (_, step) => along(start, direction, step))),
  );

/** Plays every line that fits, each of its stones last in turn; gives the distinct win lengths. */
function winLengths(length, size, color, rules) {
  const lengths = linesOf(length, size).flatMap((line) => {
    const board = Board.from(size, colored(line, color));
    return line.map((last) => winningStones(board, last, color, rules).length);
  });
  return [...new Set(lengths)];
}

const winAt = (name, board, rules, color = 'black') =>
  sortedNames(winningStones(board, parsePoint(name, 15), color, rules)).join(' ');

describe.each(RULE_NAMES)('%s', (rules) => {
  const { onlySize } = RULE_SETS[rules];
  const sizes = onlySize ? [onlySize] : [5, 6, 15, 20, 26];

  test.each(sizes)('five wins and four does not, anywhere on a board of %i', (size) => {
    for (const color of COLORS) {
      expect(winLengths(5, size, color, rules)).toEqual([5]);
      expect(winLengths(4, size, color, rules)).toEqual([0]);
    }
  });

  test('a row does not continue on the next', () => {
    expect(winAt('o8', boardOf('m8 n8 a7 b7 c7 a9 b9 c9'), rules)).toBe('');
  });

  test('a gap or an opposing stone breaks a line', () => {
    expect(winAt('h8', boardOf('d8 e8 g8 i8'), rules)).toBe('');
    expect(winAt('h8', boardOf('d8 e8 g8 i8 j8', 'f8'), rules)).toBe('');
  });

  test('crossing lines give every stone once', () => {
    expect(winAt('h8', boardOf('f8 g8 i8 j8 h4 h5 h6 h7'), rules)).toBe(
      'f8 g8 h4 h5 h6 h7 h8 i8 j8',
    );
  });
});

test.each([
  ['freestyle', 'black', 6],
  ['freestyle', 'white', 6],
  ['standard', 'black', 0],
  ['standard', 'white', 0],
  ['renju', 'black', 0],
  ['renju', 'white', 6],
  ['caro', 'black', 0],
  ['caro', 'white', 0],
])('six in a row in %s gives %s %i winning stones', (rules, color, count) => {
  expect(winLengths(6, 15, color, rules)).toEqual([count]);
});

test.each(['standard', 'renju', 'caro'])('in %s a five wins across an overline', (rules) => {
  expect(winAt('h8', boardOf('d8 e8 f8 g8 h5 h6 h7 h9 h10'), rules)).toBe('d8 e8 f8 g8 h8');
});

describe('a blocked five', () => {
  test.each(RULE_NAMES)('with a stone at both ends wins except in Caro: %s', (rules) => {
    const line = rules === 'caro' ? '' : 'd8 e8 f8 g8 h8';
    expect(winAt('h8', boardOf('d8 e8 f8 g8', 'c8 i8'), rules)).toBe(line);
    expect(winAt('h8', boardOf('c8 i8', 'd8 e8 f8 g8'), rules, 'white')).toBe(line);
  });

  test.each([
    ['one end is open', 'b8 c8 d8 f8', 'g8', 'b8 c8 d8 e8 f8'],
    ['one blocker stands a point away', 'b8 c8 d8 f8', 'a8 h8', 'b8 c8 d8 e8 f8'],
    ['one end is the edge', 'a8 b8 c8 d8', 'f8', 'a8 b8 c8 d8 e8'],
  ])('wins in Caro when %s', (_, black, white, line) => {
    expect(winAt('e8', boardOf(black, white), 'caro')).toBe(line);
  });
});
