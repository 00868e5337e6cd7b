/**
 * Stones are kept in one flat array with a border of `EDGE` cells, so that walking along a line
 * needs no bounds check. A board is never stored: it is built from a move list when needed.
 */
import type { Color } from './color';
import type { Point } from './point';

export const EMPTY = 0;
export const BLACK = 1;
export const WHITE = 2;
export const EDGE = 3;

export const stoneOf = (color: Color): number => (color === 'black' ? BLACK : WHITE);

/** A stone, or a pass when it has no row and column. */
export interface Placement {
  readonly color: Color;
  readonly row: number | null;
  readonly col: number | null;
}

/** Cells in a flat array with a rim of edge cells. */
export interface Grid {
  readonly cells: Uint8Array;
  /** The distance between neighbours along a row, a column and the two diagonals. */
  readonly steps: readonly number[];
}

/** How many `stone`s follow `index` without a gap, going by `step`. */
export function runAfter({ cells }: Grid, index: number, step: number, stone: number): number {
  let length = 0;
  for (let at = index + step; cells[at] === stone; at += step) length++;
  return length;
}

const SYMBOLS = '.XO';

export class Board implements Grid {
  readonly cells: Uint8Array;
  readonly steps: readonly number[];
  private readonly stride: number;

  constructor(readonly size: number) {
    const stride = size + 2;
    this.stride = stride;
    this.steps = [1, stride, stride + 1, stride - 1];
    this.cells = new Uint8Array(stride * stride).fill(EDGE);
    for (let row = 1; row <= size; row++) {
      this.cells.fill(EMPTY, row * stride + 1, row * stride + 1 + size);
    }
  }

  static from(size: number, moves: readonly Placement[]): Board {
    const board = new Board(size);
    for (const { color, row, col } of moves) {
      if (row !== null && col !== null) board.place({ row, col }, color);
    }
    return board;
  }

  indexOf({ row, col }: Point): number {
    return row * this.stride + col;
  }

  pointAt(index: number): Point {
    return { row: Math.floor(index / this.stride), col: index % this.stride };
  }

  colorAt(point: Point): Color | null {
    const cell = this.cells[this.indexOf(point)];
    if (cell === BLACK) return 'black';
    return cell === WHITE ? 'white' : null;
  }

  place(point: Point, color: Color): void {
    this.cells[this.indexOf(point)] = stoneOf(color);
  }

  isFull(): boolean {
    return !this.cells.includes(EMPTY);
  }

  /** One string a row, from the top: `.`, `X` for Black and `O` for White. */
  rows(): string[] {
    const rows: string[] = [];
    for (let row = 1; row <= this.size; row++) {
      let text = '';
      for (let col = 1; col <= this.size; col++)
        text += SYMBOLS[this.cells[row * this.stride + col]];
      rows.push(text);
    }
    return rows;
  }
}
