/** The whole network in floats, with the gradients of its two losses. */
import {
  CELL_FEATURES,
  FLAGS,
  HEAD_INPUTS,
  HIDDEN,
  LINE_FEATURES,
  MOVE_FEATURES,
  SUM_BITS,
  VALUE_HIDDEN,
} from '../../../src/engine/network/dimensions';
import * as layout from '../sample-layout';
import * as board from './board';
import * as cellTable from './cell-table';
import {
  addScaled,
  addTo,
  dot,
  GRADIENT,
  Layer,
  newWeights,
  reluAll,
  backThroughAll,
} from './layer';
import * as lines from './lines';

export { descend, forgetGradients, setLeak } from './layer';
export { mixing } from './board';
export { cellHidden, cellInputs, cellVector } from './cell-table';
export { lineBiases, rays } from './lines';

const hiddenLayer = new Layer(HEAD_INPUTS, HIDDEN);
const valueLayer = new Layer(HIDDEN, VALUE_HIDDEN);
const orderLayer = new Layer(HIDDEN, MOVE_FEATURES);
export const hidden = hiddenLayer.weights;
export const value = valueLayer.weights;
export const order = orderLayer.weights;
export const valueWeights = newWeights(VALUE_HIDDEN);
export const nearness = newWeights(2 * layout.NEARNESS_COLUMNS);

export const sample = memory.data(2 * layout.LONGEST_SAMPLE, 64);
/** Their table rows, as in a sample. */
export const emptyBoards = memory.data(2 * layout.FLAGS_AT * layout.EMPTY_BOARDS, 64);
/** The latest sample's cross-entropy for the value and for the order, and the logit of its value. */
export const results = memory.data(12, 16);

/** Each of these lists has its errors at `ERRORS` from it. */
const ERRORS = 4 * (CELL_FEATURES + HEAD_INPUTS + HIDDEN + VALUE_HIDDEN + MOVE_FEATURES);
const sums = memory.data(2 * ERRORS, 64);
const inputs = sums + 4 * CELL_FEATURES;
const hiddenOutputs = inputs + 4 * HEAD_INPUTS;
const valueOutputs = hiddenOutputs + 4 * HIDDEN;
const orderWeights = valueOutputs + 4 * VALUE_HIDDEN;
const lineWeights = orderWeights + 4 * CELL_FEATURES;

const EMPTY_ERRORS = 4 * CELL_FEATURES * layout.EMPTY_BOARDS;
const emptySums = memory.data(2 * EMPTY_ERRORS, 64);
const odds = memory.data(4 * layout.BOARD_CELLS, 64);

const SUM_SCALE = f32(1) / f32(1 << SUM_BITS);
/** Most moves are rightly given almost no chance, and teach too little to be worth the time. */
const NEGLIGIBLE_CHANCE: f32 = 0.0005;

export function startBatch(): void {
  board.roundMixing();
  memory.fill(emptySums, 0, 2 * EMPTY_ERRORS);
  for (let index = 0; index < layout.EMPTY_BOARDS; index++)
    board.forward(emptyBoards + 2 * layout.FLAGS_AT * index, emptySums + 4 * CELL_FEATURES * index);
}

/** Adds the gradient of `sample`, in which the order's loss counts `orderShare` times. */
export function learn(orderShare: f32): void {
  const empty = emptySums + 4 * CELL_FEATURES * field(layout.EMPTY_BOARD_AT);
  memory.fill(sums, 0, 2 * ERRORS);
  board.forward(sample, sums);
  addScaled(inputs, sums, SUM_SCALE, CELL_FEATURES);
  addScaled(inputs, empty, -SUM_SCALE, CELL_FEATURES);
  for (let flag = 0; flag < FLAGS; flag++)
    store<f32>(inputs + 4 * (CELL_FEATURES + flag), f32((field(layout.FLAGS_AT) >> flag) & 1));
  hiddenLayer.forward(inputs, hiddenOutputs);
  reluAll(hiddenOutputs, HIDDEN);

  store<f32>(results, learnValue());
  store<f32>(results, field(layout.MOVE_COUNT_AT) > 0 ? learnOrder(orderShare) : 0, 4);

  backThroughAll(hiddenOutputs, hiddenOutputs + ERRORS, HIDDEN);
  hiddenLayer.backward(inputs, hiddenOutputs + ERRORS, inputs + ERRORS);
  addScaled(sums + ERRORS, inputs + ERRORS, SUM_SCALE, CELL_FEATURES);
  addScaled(empty + EMPTY_ERRORS, inputs + ERRORS, -SUM_SCALE, CELL_FEATURES);
  board.backward(sample, sums + ERRORS);
}

export function endBatch(): void {
  for (let index = 0; index < layout.EMPTY_BOARDS; index++) {
    const rows = emptyBoards + 2 * layout.FLAGS_AT * index;
    board.forward(rows, sums);
    board.backward(rows, emptySums + EMPTY_ERRORS + 4 * CELL_FEATURES * index);
  }
  cellTable.backward();
}

function learnValue(): f32 {
  valueLayer.forward(hiddenOutputs, valueOutputs);
  reluAll(valueOutputs, VALUE_HIDDEN);
  const logit = dot(valueOutputs, valueWeights, VALUE_HIDDEN);
  store<f32>(results, logit, 8);
  const target = f32(field(layout.TARGET_AT)) / f32(layout.CERTAIN);
  const error: f32 = 1 / (1 + Mathf.exp(-logit)) - target;
  addScaled(valueWeights + GRADIENT, valueOutputs, error, VALUE_HIDDEN);
  addScaled(valueOutputs + ERRORS, valueWeights, error, VALUE_HIDDEN);
  backThroughAll(valueOutputs, valueOutputs + ERRORS, VALUE_HIDDEN);
  valueLayer.backward(hiddenOutputs, valueOutputs + ERRORS, hiddenOutputs + ERRORS);
  return Mathf.log1p(Mathf.exp(logit)) - target * logit;
}

function learnOrder(share: f32): f32 {
  const count = field(layout.MOVE_COUNT_AT);
  orderLayer.forward(hiddenOutputs, orderWeights);
  lines.readBoard();
  for (let move = 0; move < count; move++) lines.forward(move, fieldsOf(move));
  const best = logitOf(0);
  let total: f32 = 0;
  for (let move = 0; move < count; move++) {
    // The bounds keep the odds finite, and clear of the slow denormal floats.
    store<f32>(odds + 4 * move, Mathf.exp(max<f32>(-20, min<f32>(20, logitOf(move) - best))));
    total += load<f32>(odds + 4 * move);
  }
  // The errors must add up to 0, or training would raise all the logits together without end.
  let others: f32 = 0;
  for (let move = 1; move < count; move++) {
    const chance = load<f32>(odds + 4 * move) / total;
    if (chance < NEGLIGIBLE_CHANCE) continue;
    backThroughMove(move, share * chance);
    others += chance;
  }
  backThroughMove(0, -share * others);
  lines.passErrorsToBoard();
  orderLayer.backward(hiddenOutputs, orderWeights + ERRORS, hiddenOutputs + ERRORS);
  return Mathf.log(total);
}

function backThroughMove(move: i32, error: f32): void {
  const features = featuresOfMove(move);
  addScaled(orderWeights + ERRORS, features, error, CELL_FEATURES);
  addScaled(features + board.ERRORS, orderWeights, error, CELL_FEATURES);
  addScaled(lineWeights + ERRORS, lines.featuresOf(move), error, LINE_FEATURES);
  lines.backward(move, fieldsOf(move), lineWeights, error);
  addTo(nearnessOf(move, 0) + GRADIENT, error);
  addTo(nearnessOf(move, 1) + GRADIENT, error);
}

function logitOf(move: i32): f32 {
  const logit =
    dot(featuresOfMove(move), orderWeights, CELL_FEATURES) +
    dot(lines.featuresOf(move), lineWeights, LINE_FEATURES);
  return logit + load<f32>(nearnessOf(move, 0)) + load<f32>(nearnessOf(move, 1));
}

function featuresOfMove(move: i32): usize {
  return board.featuresOf(load<u16>(fieldsOf(move)));
}

function nearnessOf(move: i32, movesAgo: i32): usize {
  const column = i32(load<u8>(fieldsOf(move) + 2 + movesAgo));
  return nearness + 4 * (movesAgo * layout.NEARNESS_COLUMNS + column);
}

function fieldsOf(move: i32): usize {
  return sample + 2 * (layout.MOVES_AT + layout.MOVE_LENGTH * move);
}

function field(index: i32): i32 {
  return load<u16>(sample + 2 * index);
}
