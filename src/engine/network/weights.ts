import { SHAPE_SETS } from '../position/shape-sets';
import { CELL_BITS, CELL_HIDDEN, CELL_INPUTS, HEAD_BITS, WIDTH } from './dimensions';
import { cellInputs } from './inputs';

/** A layer has a row of weights for each input, and then a row of biases. */
export type Layer = readonly (readonly number[])[];

/** Fixed-point integers, with the scales in `dimensions.ts`. */
export interface Weights {
  readonly cellHidden: Layer;
  readonly cellVector: Layer;
  readonly mixing: Layer;
  /** No biases, and a row for each value of `rayRow`. */
  readonly rays: Layer;
  /** A row for the mover's shape on a line, plus 16 times the opponent's. */
  readonly lineBiases: Layer;
  readonly hidden: Layer;
  readonly value: Layer;
  /** One row. */
  readonly valueWeights: Layer;
  readonly order: Layer;
  /** Logits by a cell's `NEARNESS` to the opponent's last move, and then to the mover's own. */
  readonly nearness: Layer;
}

const tables = new WeakMap<Weights, Int16Array[]>();

/** The vector of every row of `SHAPE_SETS`. Play only looks them up, so the first two layers cost it nothing. */
export function cellVectorsOf(weights: Weights, isRestricted: boolean): Int16Array {
  const known = tables.get(weights) ?? [];
  tables.set(weights, known);
  return (known[Number(isRestricted)] ??= makeCellVectors(weights, isRestricted));
}

function makeCellVectors({ cellHidden, cellVector }: Weights, isRestricted: boolean): Int16Array {
  const table = new Int16Array(SHAPE_SETS.length * WIDTH);
  const [hidden, vector] = [new Float64Array(CELL_HIDDEN), new Float64Array(WIDTH)];
  const unit = 2 ** (2 * HEAD_BITS - CELL_BITS);
  // Row 0 stays zero, so that a stone looks like the space beyond the edge.
  for (let row = 1; row < SHAPE_SETS.length; row++) {
    hidden.set(cellHidden[CELL_INPUTS]);
    for (const input of cellInputs(row, isRestricted)) addScaled(hidden, cellHidden[input], 1);
    addScaled(vector.fill(0), cellVector[CELL_HIDDEN], 2 ** HEAD_BITS);
    for (let input = 0; input < CELL_HIDDEN; input++)
      if (hidden[input] > 0) addScaled(vector, cellVector[input], hidden[input]);
    for (let at = 0; at < WIDTH; at++) table[row * WIDTH + at] = Math.round(vector[at] / unit);
  }
  return table;
}

function addScaled(sums: Float64Array, row: readonly number[], factor: number): void {
  for (let at = 0; at < sums.length; at++) sums[at] += factor * row[at];
}
