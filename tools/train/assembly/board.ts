/** The layers that work on every cell, forwards and backwards. The mover's view comes first. */
import {
  CELL_BITS,
  CELL_FEATURES,
  CELL_LIMIT,
  CHANNELS,
  MIX_BITS,
  MIX_ROWS,
  MIXED_CHANNELS,
  WIDTH,
} from '../../../src/engine/network/dimensions';
import { BOARD_CELLS, BOARD_SIZE } from '../sample-layout';
import { ROW_ERRORS, vectorOf } from './cell-table';
import { addVector, GRADIENT, newWeights, relu, reluErrors } from './layer';

/** Sizes in bytes. The board has a border of zeros. */
const VIEW = 4 * CHANNELS;
const VECTOR = 4 * WIDTH;
const MIXED = 4 * MIXED_CHANNELS;
const CELL = 4 * CELL_FEATURES;
const ROW = (BOARD_SIZE + 2) * CELL;
/** The errors of a cell's features lie at this distance from them. */
export const ERRORS = (BOARD_SIZE + 2) * ROW;

const LIMIT = f32(CELL_LIMIT) / f32(1 << CELL_BITS);
/** With weights that add up to no more than this, the engine's 16 bits cannot overflow. */
const MOST_MIXING = f32(32000) / f32(CELL_LIMIT << MIX_BITS);

const features = memory.data(2 * ERRORS, 64);

export const mixing = newWeights(MIX_ROWS * MIXED_CHANNELS);
/** The engine's mixing weights are coarse, so training uses them as they will be rounded. */
const rounded = memory.data(MIX_ROWS * MIXED, 64);

export function featuresOf(cell: u32): usize {
  return features + (cell / BOARD_SIZE + 1) * ROW + ((cell % BOARD_SIZE) + 1) * CELL;
}

export function roundMixing(): void {
  const scale = f32(1 << MIX_BITS);
  for (let at = mixing; at < mixing + MIXED; at += 4) {
    const neighbours = abs(load<f32>(at, MIXED)) + abs(load<f32>(at, 2 * MIXED));
    const total = abs(load<f32>(at)) + 4 * neighbours + abs(load<f32>(at, 3 * MIXED)) / LIMIT;
    // Rounding can add half a step to each of the nine weights.
    const shrink = min<f32>(1, (MOST_MIXING - 4.5 / scale) / total);
    for (let row = 0; row < MIX_ROWS; row++) {
      const weight = shrink * load<f32>(at + row * MIXED);
      store<f32>(at + row * MIXED, weight);
      const isBias = row === MIX_ROWS - 1;
      store<f32>(
        rounded + at - mixing + row * MIXED,
        isBias ? weight : nearest(weight * scale) / scale,
      );
    }
  }
}

/** `rows` has each cell's table row for the mover, and then for the opponent. `sums` must hold zeros. */
export function forward(rows: usize, sums: usize): void {
  const limit = f32x4.splat(LIMIT);
  for (let cell = 0; cell < BOARD_CELLS; cell++) {
    const own = vectorOf(load<u16>(rows + 2 * cell));
    const other = vectorOf(load<u16>(rows + 2 * cell, 2 * BOARD_CELLS));
    const to = featuresOf(cell);
    for (let at = 0; at < VIEW; at += 16) {
      const first = f32x4.add(v128.load(own + at), v128.load(other + at, VIEW));
      const second = f32x4.add(v128.load(own + at, VIEW), v128.load(other + at));
      v128.store(to + at, f32x4.pmin(relu(first), limit));
      v128.store(to + at, f32x4.pmin(relu(second), limit), VIEW);
      addVector(sums + at, v128.load(to + at));
      addVector(sums + at + VIEW, v128.load(to + at, VIEW));
    }
  }
  for (let channel = 0; channel < 2 * MIXED; channel += 16)
    v128.store(sums + VECTOR + channel, mix(channel));
}

/** Mixes four channels, given by their offset among the mixed ones, and gives their sums. */
function mix(channel: i32): v128 {
  const weights = rounded + (channel % MIXED);
  const centre = v128.load(weights);
  const side = v128.load(weights, MIXED);
  const corner = v128.load(weights, 2 * MIXED);
  const bias = v128.load(weights, 3 * MIXED);
  const toMixed = VECTOR + channel - sourceOf(channel);
  let sum = f32x4.splat(0);
  for (let row = 0; row < BOARD_SIZE; row++) {
    // It points at the top left of the nine cells.
    let at = features + row * ROW + sourceOf(channel);
    for (const end = at + BOARD_SIZE * CELL; at < end; at += CELL) {
      const own = f32x4.add(bias, f32x4.mul(centre, v128.load(at, ROW + CELL)));
      const around = f32x4.add(f32x4.mul(side, sides(at)), f32x4.mul(corner, corners(at)));
      const mixed = relu(f32x4.add(own, around));
      v128.store(at + toMixed, mixed, ROW + CELL);
      sum = f32x4.add(sum, mixed);
    }
  }
  return sum;
}

/** Where in a cell's vector a mixed channel comes from. */
function sourceOf(channel: i32): i32 {
  return (channel / MIXED) * VIEW + (channel % MIXED);
}

/** Follows `forward`. Single cells may have errors already. All are 0 afterwards. */
export function backward(rows: usize, sumErrors: usize): void {
  for (let channel = 0; channel < 2 * MIXED; channel += 16) {
    backThroughRelu(channel, v128.load(sumErrors + VECTOR + channel));
    backThroughMixing(channel);
  }
  const limit = f32x4.splat(LIMIT);
  for (let cell = 0; cell < BOARD_CELLS; cell++) {
    const own = vectorOf(load<u16>(rows + 2 * cell)) + ROW_ERRORS;
    const other = vectorOf(load<u16>(rows + 2 * cell, 2 * BOARD_CELLS)) + ROW_ERRORS;
    const from = featuresOf(cell);
    for (let at = 0; at < VECTOR; at += 16) {
      const vector = v128.load(from + at);
      const error = f32x4.add(v128.load(from + at, ERRORS), v128.load(sumErrors + at));
      // The upper limit leaks as the lower one does, or a channel could be stuck at it.
      const unclipped = reluErrors(f32x4.pmin(vector, f32x4.sub(limit, vector)), error);
      addVector(own + at, unclipped);
      addVector(other + (at ^ VIEW), unclipped);
    }
  }
  memory.fill(features + ERRORS, 0, ERRORS);
}

function backThroughRelu(channel: i32, sumError: v128): void {
  let ofBias = f32x4.splat(0);
  for (let row = 1; row <= BOARD_SIZE; row++) {
    let at = features + row * ROW + CELL + VECTOR + channel;
    for (const end = at + BOARD_SIZE * CELL; at < end; at += CELL) {
      const error = reluErrors(v128.load(at), f32x4.add(sumError, v128.load(at, ERRORS)));
      v128.store(at, error, ERRORS);
      ofBias = f32x4.add(ofBias, error);
    }
  }
  addVector(mixing + GRADIENT + 3 * MIXED + (channel % MIXED), ofBias);
}

/** The convolution is symmetrical, so errors spread back by the same weights. */
function backThroughMixing(channel: i32): void {
  const weights = rounded + (channel % MIXED);
  const toErrors = ERRORS + VECTOR + channel - sourceOf(channel);
  let ofCentre = f32x4.splat(0);
  let ofSide = ofCentre;
  let ofCorner = ofCentre;
  for (let row = 0; row < BOARD_SIZE; row++) {
    let at = features + row * ROW + sourceOf(channel);
    for (const end = at + BOARD_SIZE * CELL; at < end; at += CELL) {
      const vector = v128.load(at, ROW + CELL);
      const atCentre = v128.load(at + toErrors, ROW + CELL);
      const atSides = sides(at + toErrors);
      const atCorners = corners(at + toErrors);
      ofCentre = f32x4.add(ofCentre, f32x4.mul(vector, atCentre));
      ofSide = f32x4.add(ofSide, f32x4.mul(vector, atSides));
      ofCorner = f32x4.add(ofCorner, f32x4.mul(vector, atCorners));
      let error = f32x4.mul(v128.load(weights), atCentre);
      error = f32x4.add(error, f32x4.mul(v128.load(weights, MIXED), atSides));
      error = f32x4.add(error, f32x4.mul(v128.load(weights, 2 * MIXED), atCorners));
      addVector(at + ERRORS + ROW + CELL, error);
    }
  }
  const gradient = mixing + GRADIENT + (channel % MIXED);
  addVector(gradient, ofCentre);
  addVector(gradient + MIXED, ofSide);
  addVector(gradient + 2 * MIXED, ofCorner);
}

function sides(topLeft: usize): v128 {
  const upright = f32x4.add(v128.load(topLeft, CELL), v128.load(topLeft, 2 * ROW + CELL));
  return f32x4.add(upright, f32x4.add(v128.load(topLeft, ROW), v128.load(topLeft, ROW + 2 * CELL)));
}

function corners(topLeft: usize): v128 {
  const top = f32x4.add(v128.load(topLeft), v128.load(topLeft, 2 * CELL));
  const bottom = f32x4.add(v128.load(topLeft, 2 * ROW), v128.load(topLeft, 2 * ROW + 2 * CELL));
  return f32x4.add(top, bottom);
}
