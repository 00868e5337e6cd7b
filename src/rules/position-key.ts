/**
 * A position's key is text that is the same exactly when two boards hold the same stones, up to a
 * rotation or reflection. Each stone is one character. The board is written in all eight
 * orientations, each with its characters sorted, and the one that sorts first is the standard one.
 *
 * The explorer stores hashes of these keys and points in the standard orientation, so nothing that
 * decides either may ever change.
 */
import type { Point } from './point';
import type { RuleName } from './rule-set';

const ORIENTATIONS = [0, 1, 2, 3, 4, 5, 6, 7];
const [FLIPS_ROWS, FLIPS_COLUMNS, TRANSPOSES] = [1, 2, 4];
const CELLS_PER_ROW = 32;
const WHITE_OFFSET = CELLS_PER_ROW * CELLS_PER_ROW;

function flipped({ row, col }: Point, orientation: number, size: number): Point {
  return {
    row: orientation & FLIPS_ROWS ? size + 1 - row : row,
    col: orientation & FLIPS_COLUMNS ? size + 1 - col : col,
  };
}

const transposed = (point: Point, orientation: number): Point =>
  orientation & TRANSPOSES ? { row: point.col, col: point.row } : point;

function cellOf(point: Point, orientation: number, size: number): number {
  const { row, col } = transposed(flipped(point, orientation, size), orientation);
  return row * CELLS_PER_ROW + col;
}

function pointOf(cell: number, orientation: number, size: number): Point {
  const point = { row: Math.floor(cell / CELLS_PER_ROW), col: cell % CELLS_PER_ROW };
  return flipped(transposed(point, orientation), orientation, size);
}

function withCharacter(sorted: string, code: number): string {
  let at = 0;
  while (at < sorted.length && sorted.charCodeAt(at) < code) at++;
  return sorted.slice(0, at) + String.fromCharCode(code) + sorted.slice(at);
}

/** A position that was reached without a pass, so Black and White placed its stones in turn. */
export class KeyedPosition {
  readonly key: string;
  /** The orientations that give the standard one. A symmetrical position has several. */
  private readonly standard: readonly number[];

  private constructor(
    private readonly rules: RuleName,
    private readonly size: number,
    private readonly texts: readonly string[],
  ) {
    const first = texts.reduce((a, b) => (b < a ? b : a));
    this.key = `${rules} ${size} ${first}`;
    this.standard = ORIENTATIONS.filter((orientation) => texts[orientation] === first);
  }

  static of(rules: RuleName, size: number, stones: readonly Point[] = []): KeyedPosition {
    const noStones = ORIENTATIONS.map(() => '');
    const empty = new KeyedPosition(rules, size, noStones);
    return stones.reduce((position, point) => position.after(point), empty);
  }

  after(point: Point): KeyedPosition {
    const { rules, size, texts } = this;
    const offset = texts[0].length % 2 === 0 ? 0 : WHITE_OFFSET;
    const next = texts.map((text, orientation) =>
      withCharacter(text, offset + cellOf(point, orientation, size)),
    );
    return new KeyedPosition(rules, size, next);
  }

  /** A number above 0 for a point, which is the same however the board is turned. */
  standardCell(point: Point): number {
    return Math.min(...this.standard.map((orientation) => cellOf(point, orientation, this.size)));
  }

  /** The point of a `standardCell` on this board. Of several, it is the one that books show: up and to the right. */
  pointAt(cell: number): Point {
    return this.standard
      .map((orientation) => pointOf(cell, orientation, this.size))
      .sort((a, b) => a.row - b.row || b.col - a.col)[0];
  }
}
