import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Board } from '../../src/rules/board';
import { colorAfter } from '../../src/rules/color';
import { makePoint, parsePoint } from '../../src/rules/point';
import { SYMMETRIES } from '../../src/rules/symmetry';

export const SEED = 20260101;

export const DIRECTIONS = [
  { row: 0, col: 1 },
  { row: 1, col: 0 },
  { row: 1, col: 1 },
  { row: 1, col: -1 },
];

export const readCases = (name) =>
  readFileSync(join(__dirname, 'data', name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const words = (text) => text.split(' ').filter(Boolean);

export const pointsOf = (text, size = 15) => words(text).map((word) => parsePoint(word, size));

export const sortedNames = (points, size = 15) =>
  points.map((point) => makePoint(point, size)).sort();

/** Moves in turn, Black first; `pass` is allowed. */
export const movesOf = (text, size = 15) =>
  words(text).map((word, index) => ({
    color: colorAfter(index),
    ...(word === 'pass' ? { row: null, col: null } : parsePoint(word, size)),
  }));

export const colored = (points, color) => points.map((point) => ({ ...point, color }));

export const stonesOf = (black, white = '') => [
  ...colored(pointsOf(black), 'black'),
  ...colored(pointsOf(white), 'white'),
];

export const boardOf = (black, white = '') => Board.from(15, stonesOf(black, white));

export const allPoints = (size) =>
  Array.from({ length: size * size }, (_, index) => ({
    row: Math.floor(index / size) + 1,
    col: (index % size) + 1,
  }));

export const along = (point, direction, distance) => ({
  row: point.row + direction.row * distance,
  col: point.col + direction.col * distance,
});

/** The eight symmetries of a board, as functions of a point or a stone. */
export const turnsOf = (size) =>
  SYMMETRIES.map((turn) => (stone) => {
    const centre = (size + 1) / 2;
    const { row, col } = turn({ row: stone.row - centre, col: stone.col - centre });
    return { ...stone, row: row + centre, col: col + centre };
  });
