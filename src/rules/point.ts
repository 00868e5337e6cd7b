/** Row and column, both from 1, from the top left. It may lie off the board. */
export interface Point {
  readonly row: number;
  readonly col: number;
}

export const PASS = 'pass';

const NOTATION = /^([a-z])(\d{1,3})$/;
const BEFORE_A = 'a'.charCodeAt(0) - 1;

export const isNotation = (text: string): boolean => NOTATION.test(text);

/** Reads lower-case notation such as `h8`: letter from the left, number from the bottom. */
export function parsePoint(text: string, size: number): Point {
  if (!isNotation(text)) throw new RangeError(`${JSON.stringify(text)} is not a point`);
  return { row: size + 1 - Number(text.slice(1)), col: text.charCodeAt(0) - BEFORE_A };
}

export const columnLetter = (col: number): string => String.fromCharCode(BEFORE_A + col);

export const makePoint = ({ row, col }: Point, size: number): string =>
  `${columnLetter(col)}${size + 1 - row}`;

export const isOnBoard = ({ row, col }: Point, size: number): boolean =>
  row >= 1 && row <= size && col >= 1 && col <= size;

/** Row by row, from the top left. */
export const allPoints = (size: number): Point[] =>
  Array.from({ length: size * size }, (_, index) => ({
    row: 1 + Math.floor(index / size),
    col: 1 + (index % size),
  }));
