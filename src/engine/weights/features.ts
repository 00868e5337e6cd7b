/** What the fitted weights mean. The engine's tables and the fitting tool both start from here. */
import { tableByOffset } from '../position/geometry';
import { Shape } from '../position/shapes';
import { Threat, threatOf } from '../position/threats';

/** A score of this many points, or an order of this many, multiplies the odds by e. */
export const POINTS_PER_LOGIT = 200;

/** Every weight is from the point of view of the side to move. */
export interface Weights {
  /** What an empty cell is worth, by its features for the mover and for the other side. */
  readonly ownValue: readonly number[];
  readonly otherValue: readonly number[];
  /**
   * A bonus for the whole position, indexed by `situationOf`: the kinds of threat that exist on the
   * board.
   */
  readonly situationValue: readonly number[];
  /** How likely a cell is to be the best move. */
  readonly ownOrder: readonly number[];
  readonly otherOrder: readonly number[];
  /** A move-ordering bonus, indexed by `threatOrderIndex`. */
  readonly threatOrder: readonly number[];
  /**
   * Move-ordering bonuses for the cell's distance from the opponent's last move and from the
   * mover's own, indexed by `NEARNESS`.
   */
  readonly lastMoveOrder: readonly number[];
  readonly ownMoveOrder: readonly number[];
}

/** What the other side threatens to play next. */
export const enum Pressure {
  None,
  Fork,
  OpenFour,
  Count,
}

const PAIRS = (Shape.Count * (Shape.Count + 1)) / 2;
const CELL_FEATURES = 2 * PAIRS + Threat.Count;
const SITUATIONS = 2 ** 9;

export const WEIGHT_COUNTS: Readonly<Record<keyof Weights, number>> = {
  ownValue: CELL_FEATURES,
  otherValue: CELL_FEATURES,
  situationValue: SITUATIONS,
  ownOrder: CELL_FEATURES,
  otherOrder: CELL_FEATURES,
  threatOrder: Pressure.Count * Threat.Count * Threat.Count,
  lastMoveOrder: 21,
  ownMoveOrder: 21,
};

const pairIndex = (larger: number, smaller: number): number =>
  (larger * (larger + 1)) / 2 + smaller;

/**
 * Returns the indices of a cell's features: one for each pair of its four shapes, an extra one for
 * the strongest pair, and one for its threat.
 */
export function cellFeatures(shapes: readonly Shape[], isRestricted: boolean): number[] {
  const sorted = shapes.toSorted((a, b) => b - a);
  // An occupied cell looks like this too, and must count for nothing.
  if (sorted[0] === Shape.Dead) return [];
  const pairs = sorted.flatMap((shape, index) =>
    sorted.slice(index + 1).map((weaker) => pairIndex(shape, weaker)),
  );
  return [...pairs, PAIRS + pairs[0], 2 * PAIRS + threatOf(shapes, isRestricted)];
}

export const threatOrderIndex = (pressure: Pressure, own: Threat, other: Threat): number =>
  (pressure * Threat.Count + own) * Threat.Count + other;

/**
 * Maps the offset between two cells to an index into `lastMoveOrder` and `ownMoveOrder`. Cells far
 * apart get 0.
 */
export const NEARNESS = tableByOffset((rows, cols) => {
  const [a, b] = [Math.abs(rows), Math.abs(cols)];
  return pairIndex(Math.max(a, b), Math.min(a, b));
});
