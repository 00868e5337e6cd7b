/** The layer that looks along a move's four lines, forwards and backwards. */
import {
  CHANNELS,
  LINE_CHANNELS,
  LINE_FEATURES,
  LINE_REACH,
  RAY_ROWS,
  SHAPE_PAIRS,
} from '../../../src/engine/network/dimensions';
import { BOARD_CELLS, BOARD_SIZE, LINES_AT } from '../sample-layout';
import * as board from './board';
import { addVector, GRADIENT, newWeights, relu, reluErrors } from './layer';

/** Sizes in bytes. The channels are copied to a board whose border is as wide as a ray is long. */
const CELL = 4 * LINE_CHANNELS;
const ROW = (BOARD_SIZE + LINE_REACH) * CELL;
const ERRORS = (BOARD_SIZE + 2 * LINE_REACH + 1) * ROW;
/** The layer reads the last channels of the mover's view. */
const SOURCE = 4 * (CHANNELS - LINE_CHANNELS);
/** A move keeps its features, and then the outputs of each line. */
const OUTPUTS = 4 * LINE_FEATURES;
const MOVE = OUTPUTS + 4 * CELL;

export const rays = newWeights(RAY_ROWS * LINE_CHANNELS);
export const lineBiases = newWeights(SHAPE_PAIRS * LINE_CHANNELS);

const channels = memory.data(2 * ERRORS, 64);
const moves = memory.data(BOARD_CELLS * MOVE, 64);
const steps = memory.data<i32>([CELL, ROW, ROW + CELL, ROW - CELL]);

function channelsOf(cell: u32): usize {
  return (
    channels + (cell / BOARD_SIZE + LINE_REACH) * ROW + ((cell % BOARD_SIZE) + LINE_REACH) * CELL
  );
}

export function featuresOf(move: i32): usize {
  return moves + move * MOVE;
}

/** Follows `board.forward`. */
export function readBoard(): void {
  for (let cell = 0; cell < BOARD_CELLS; cell++) {
    const from = board.featuresOf(cell) + SOURCE;
    const to = channelsOf(cell);
    v128.store(to, v128.load(from));
    v128.store(to, v128.load(from, 16), 16);
  }
}

/** Comes before `board.backward`. */
export function passErrorsToBoard(): void {
  for (let cell = 0; cell < BOARD_CELLS; cell++) {
    const from = channelsOf(cell) + ERRORS;
    const to = board.featuresOf(cell) + SOURCE + board.ERRORS;
    addVector(to, v128.load(from));
    addVector(to + 16, v128.load(from, 16));
  }
  memory.fill(channels + ERRORS, 0, ERRORS);
}

/** `fields` is the address of the move in the sample. */
export function forward(move: i32, fields: usize): void {
  const at = channelsOf(load<u16>(fields));
  const to = featuresOf(move);
  for (let lanes = 0; lanes < CELL; lanes += 16) {
    const centre = f32x4.mul(v128.load(at + lanes), v128.load(rays + lanes));
    let sums = f32x4.splat(0);
    let highest = f32x4.splat(f32.NEGATIVE_INFINITY);
    for (let direction = 0; direction < 4; direction++) {
      const line = fields + 2 * LINES_AT + 4 * direction;
      const step = load<i32>(steps + 4 * direction);
      const own = f32x4.add(centre, v128.load(lineBiases + load<u16>(line) * CELL + lanes));
      const backwards = weighRay(at + lanes, -step, rays + lanes, load<u8>(line, 2));
      const forwards = weighRay(at + lanes, step, rays + lanes, load<u8>(line, 3));
      const output = relu(f32x4.add(own, f32x4.add(backwards, forwards)));
      v128.store(to + direction * CELL + lanes, output, OUTPUTS);
      sums = f32x4.add(sums, output);
      highest = f32x4.pmax(highest, output);
    }
    v128.store(to + lanes, sums);
    v128.store(to + lanes, highest, CELL);
  }
}

/** The errors of the move's features are `error` times `weights`. */
export function backward(move: i32, fields: usize, weights: usize, error: f32): void {
  const at = channelsOf(load<u16>(fields));
  const from = featuresOf(move);
  for (let lanes = 0; lanes < CELL; lanes += 16) {
    const ofSums = f32x4.mul(f32x4.splat(error), v128.load(weights + lanes));
    const ofHighest = f32x4.mul(f32x4.splat(error), v128.load(weights + lanes, CELL));
    for (let direction = 0; direction < 4; direction++) {
      const line = fields + 2 * LINES_AT + 4 * direction;
      const step = load<i32>(steps + 4 * direction);
      const output = v128.load(from + direction * CELL + lanes, OUTPUTS);
      // Lines that tie for the highest each get its whole error. They are nearly always alike.
      const isHighest = f32x4.eq(output, v128.load(from + lanes, CELL));
      const errors = reluErrors(output, f32x4.add(ofSums, v128.and(ofHighest, isHighest)));
      addVector(lineBiases + GRADIENT + load<u16>(line) * CELL + lanes, errors);
      backThroughCell(at + lanes, rays + lanes, errors);
      backThroughRay(at + lanes, -step, rays + lanes, load<u8>(line, 2), errors);
      backThroughRay(at + lanes, step, rays + lanes, load<u8>(line, 3), errors);
    }
  }
}

/** Here and below, the rows are those of `rayRow`. */
function weighRay(at: usize, step: i32, weights: usize, ray: i32): v128 {
  const first = f32x4.mul(v128.load(at + step), v128.load(weights + CELL));
  const second = f32x4.mul(v128.load(at + 2 * step), v128.load(weights + (2 + (ray & 3)) * CELL));
  const third = f32x4.mul(v128.load(at + 3 * step), v128.load(weights + (6 + (ray & 15)) * CELL));
  const fourth = f32x4.mul(v128.load(at + 4 * step), v128.load(weights + (22 + ray) * CELL));
  return f32x4.add(f32x4.add(first, second), f32x4.add(third, fourth));
}

function backThroughRay(at: usize, step: i32, weights: usize, ray: i32, errors: v128): void {
  backThroughCell(at + step, weights + CELL, errors);
  backThroughCell(at + 2 * step, weights + (2 + (ray & 3)) * CELL, errors);
  backThroughCell(at + 3 * step, weights + (6 + (ray & 15)) * CELL, errors);
  backThroughCell(at + 4 * step, weights + (22 + ray) * CELL, errors);
}

function backThroughCell(at: usize, weights: usize, errors: v128): void {
  addVector(weights + GRADIENT, f32x4.mul(errors, v128.load(at)));
  addVector(at + ERRORS, f32x4.mul(errors, v128.load(weights)));
}
