/** The layers that turn the board's sums into a value, and into weights that order the moves. */
import {
  CELL_BITS,
  CELL_FEATURES,
  HEAD_BITS,
  HEAD_INPUTS,
  HIDDEN,
  MOVE_FEATURES,
  SUM_BITS,
  VALUE_HIDDEN,
} from '../network/dimensions';
import { catchUp, featuresOf, sums, VECTOR, VIEW } from './features';
import { CELLS, moves, REGISTER } from './layout';
import { weighLines } from './lines';

/** Each layer is laid out in the order in which `dense` reads it. */
export const hiddenLayer = memory.data(2 * (HEAD_INPUTS + 1) * HIDDEN, 64);
export const valueLayer = memory.data(2 * (HIDDEN + 1) * VALUE_HIDDEN, 64);
export const orderLayer = memory.data(2 * (HIDDEN + 1) * MOVE_FEATURES, 64);
export const valueWeights = memory.data(2 * VALUE_HIDDEN, 64);
/** Logits by a cell's offset from the last move, and then from the one before, laid out as by `tableByOffset`. */
export const nearness = memory.data(2 * 4 * CELLS, 64);
export const logits = memory.data(4 * CELLS, 64);

const inputs = memory.data(2 * HEAD_INPUTS, 64);
const hidden = memory.data(2 * HIDDEN, 64);
const outputs = memory.data(2 * MOVE_FEATURES, 64);

const NO_FLOOR: i16 = -32768;

/** The logit of the chance that `side`, which is to move, wins. */
export function value(side: i32, flags: i32): i32 {
  fillHidden(side, flags);
  dense(hidden, HIDDEN, valueLayer, outputs, VALUE_HIDDEN, 0);
  return sumOfLanes(dotOfViews(outputs, valueWeights)) >> HEAD_BITS;
}

/** Writes the `logits` of the first `count` of `moves`, and gives the highest. `last` and `own` are the last two moves. */
export function order(side: i32, flags: i32, count: i32, last: i32, own: i32): i32 {
  fillHidden(side, flags);
  dense(hidden, HIDDEN, orderLayer, outputs, MOVE_FEATURES, NO_FLOOR);
  let best = i32.MIN_VALUE;
  for (let at = 0; at < 4 * count; at += 4) {
    const cell = load<i32>(at, moves);
    const features = featuresOf(cell);
    const plain = i32x4.add(
      dotOfViews(features + side * VIEW, outputs),
      dotOfViews(features + (side ^ 1) * VIEW, outputs + VIEW),
    );
    const mixed = i32x4.add(
      dot(features + VECTOR + side * REGISTER, outputs + VECTOR),
      dot(features + VECTOR + (side ^ 1) * REGISTER, outputs + VECTOR + REGISTER),
    );
    const lines = weighLines(cell, side, outputs + 2 * CELL_FEATURES);
    const fromLast: i32 = load<i16>(2 * (CELLS + cell - last), nearness);
    const fromOwn: i32 = load<i16>(2 * (3 * CELLS + cell - own), nearness);
    const logit =
      (sumOfLanes(i32x4.add(i32x4.add(plain, mixed), lines)) >> CELL_BITS) + fromLast + fromOwn;
    store<i32>(at, logit, logits);
    best = max(best, logit);
  }
  return best;
}

function fillHidden(side: i32, flags: i32): void {
  catchUp();
  const shift = CELL_BITS + SUM_BITS - HEAD_BITS;
  for (let offset = 0; offset < 2 * CELL_FEATURES; offset += REGISTER) {
    // The mover's view comes first.
    const sum = sums + 2 * (offset ^ (side * (offset < VECTOR ? VIEW : REGISTER)));
    const low = i32x4.shr_s(v128.load(sum), shift);
    const high = i32x4.shr_s(v128.load(sum, 16), shift);
    v128.store(inputs + offset, i16x8.narrow_i32x4_s(low, high));
  }
  v128.store(inputs, spread(flags), 2 * CELL_FEATURES);
  v128.store(inputs, spread(flags >> 8), 2 * CELL_FEATURES + REGISTER);
  dense(inputs, HEAD_INPUTS, hiddenLayer, hidden, HIDDEN, 0);
}

/** The low eight bits, each as the number 0 or 1. */
function spread(bits: i32): v128 {
  const masks = i16x8(1, 2, 4, 8, 16, 32, 64, 128);
  const isSet = i16x8.eq(v128.and(i16x8.splat(i16(bits)), masks), masks);
  return v128.and(isSet, i16x8.shl(i16x8.splat(1), HEAD_BITS));
}

/**
 * Works out 16 outputs at a time. For each 16, the layer holds the weights of one pair of inputs
 * after another, and then the biases. No output falls below `floor`.
 */
function dense(from: usize, inputs: i32, layer: usize, to: usize, outputs: i32, floor: i16): void {
  for (const end = to + 2 * outputs; to < end; to += 2 * REGISTER) {
    let a = i32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at = from; at < from + 2 * inputs; at += 4, layer += 4 * REGISTER) {
      const pair = v128.load32_splat(at);
      a = i32x4.add(a, i32x4.dot_i16x8_s(pair, v128.load(layer)));
      b = i32x4.add(b, i32x4.dot_i16x8_s(pair, v128.load(layer, 16)));
      c = i32x4.add(c, i32x4.dot_i16x8_s(pair, v128.load(layer, 32)));
      d = i32x4.add(d, i32x4.dot_i16x8_s(pair, v128.load(layer, 48)));
    }
    v128.store(to, activate(a, b, v128.load(layer), floor));
    v128.store(to, activate(c, d, v128.load(layer, 16), floor), 16);
    layer += 2 * REGISTER;
  }
}

function activate(low: v128, high: v128, biases: v128, floor: i16): v128 {
  const sums = i16x8.narrow_i32x4_s(i32x4.shr_s(low, HEAD_BITS), i32x4.shr_s(high, HEAD_BITS));
  return i16x8.max_s(i16x8.add_sat_s(sums, biases), i16x8.splat(floor));
}

/** The products of two lists of 8 numbers, summed into four lanes. */
function dot(a: usize, b: usize): v128 {
  return i32x4.dot_i16x8_s(v128.load(a), v128.load(b));
}

function dotOfViews(a: usize, b: usize): v128 {
  return i32x4.add(dot(a, b), dot(a + REGISTER, b + REGISTER));
}

function sumOfLanes(lanes: v128): i32 {
  const pairs = i32x4.add(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}
