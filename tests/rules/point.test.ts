import { isNotation, isOnBoard, makePoint, parsePoint } from '../../src/rules/point';
import { allPoints } from './positions';

test.each([
  ['a15', 15, 1, 1],
  ['a1', 15, 15, 1],
  ['i8', 15, 8, 9],
  ['e5', 5, 1, 5],
  ['z1', 26, 26, 26],
])('%s on a board of %i is row %i, col %i', (text, size, row, col) => {
  expect(parsePoint(text, size)).toEqual({ row, col });
});

test.each([5, 15, 26])('every point of a board of %i survives being written and read', (size) => {
  const points = allPoints(size);
  expect(points.map((point) => parsePoint(makePoint(point, size), size))).toEqual(points);
  expect(points.every((point) => isOnBoard(point, size))).toBe(true);
});

test.each(['a0', 'a16', 'p1', 'z999'])('%s is notation, but off a board of 15', (text) => {
  expect(isOnBoard(parsePoint(text, 15), 15)).toBe(false);
});

test.each(['', 'h', '8', '8h', 'hh8', 'h-1', 'h8.5', 'h8\n', 'pass'])('%j is no point', (text) => {
  expect(isNotation(text)).toBe(false);
  expect(() => parsePoint(text, 15)).toThrow(RangeError);
});
