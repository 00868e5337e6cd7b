/**
 * Keeps each cell's features, and their sums over the board.
 *
 * The search never tells the network of a move. `catchUp` compares the board's shapes with those
 * that it saw last, and works again only where they differ. So a position that is never evaluated
 * costs nothing, and taking a move back needs no code.
 */
import { CELL_FEATURES, CELL_LIMIT, CELL_ROWS, MIX_BITS, MIX_ROWS, WIDTH } from '../dimensions';

/** These three repeat `Layout`, whose file AssemblyScript cannot compile. */
const STRIDE = 32;
const RIM = 5;
export const CELLS = 37 * STRIDE;

/** Sizes in bytes. */
export const REGISTER = 16;
export const VECTOR = 2 * WIDTH;
export const VIEW = VECTOR / 2;
const CELL = 2 * CELL_FEATURES;

/** `Position.shapes` lives here. */
export const shapes = memory.data(4 * CELLS, 64);
/** For four packed shapes, their row in `cellVectors`. */
export const rowOfShapes = memory.data(2 << 16, 64);
/** Black's rows and then White's. A row has the view of the shapes' owner, and then the opponent's. */
export const cellVectors = memory.data(2 * CELL_ROWS * VECTOR, 64);
export const mixing = memory.data(MIX_ROWS * REGISTER, 64);
/** In 32 bits, in the order of a cell's features. Black's view comes before White's. */
export const sums = memory.data(4 * CELL_FEATURES, 64);

const seenShapes = memory.data(4 * CELLS, 64);
/** Rows are packed tightly, with a border of zeros. Rows of 32 cells would collide in the processor's cache. */
const features = memory.data(CELLS * CELL, 64);
/** A bit for each changed cell, by row from 1. */
const changedColumns = memory.data(4 * STRIDE, 64);

let size = 0;

/** Forgets the board, so that the next `catchUp` works out every cell. */
export function reset(boardSize: i32): void {
  size = boardSize;
  memory.fill(seenShapes, 0xff, 4 * CELLS);
  memory.fill(features, 0, CELLS * CELL);
  memory.fill(sums, 0, 4 * CELL_FEATURES);
}

function featuresAt(row: i32, column: i32): usize {
  return features + (row * (size + 2) + column) * CELL;
}

export function featuresOf(cell: i32): usize {
  return featuresAt((cell >> 5) - RIM + 1, (cell & 31) - RIM + 1);
}

export function catchUp(): void {
  for (let row = 1; row <= size; row++) {
    const changed = compareRow(row);
    store<i32>(changedColumns + 4 * row, changed);
    if (changed !== 0) lookUpRow(row, changed);
  }
  for (let row = 1; row <= size; row++) {
    const at = changedColumns + 4 * row;
    const changed = load<i32>(at - 4) | load<i32>(at) | load<i32>(at + 4);
    if (changed !== 0) mixRow(row, max(1, ctz(changed) - 1), min(size, 32 - clz(changed)));
  }
}

/** Where column 0 of a row is in `shapes`. */
function startOf(row: i32): i32 {
  return 4 * ((row - 1 + RIM) * STRIDE + RIM - 1);
}

/** Gives a bit for each column whose shapes have changed, and remembers the new ones. */
function compareRow(row: i32): i32 {
  let changed = 0;
  for (let column = 1, at = startOf(row) + 4; column <= size; column += 4, at += REGISTER) {
    const now = v128.load(at, shapes);
    changed |= i32x4.bitmask(i32x4.ne(now, v128.load(at, seenShapes))) << column;
    v128.store(at, now, seenShapes);
  }
  return changed & ((2 << size) - 1);
}

function lookUpRow(row: i32, columns: i32): void {
  const rowShapes = shapes + startOf(row);
  const rowFeatures = featuresAt(row, 0);
  const zero = i16x8.splat(0);
  const limit = i16x8.splat(i16(CELL_LIMIT));
  let a = zero;
  let b = zero;
  let c = zero;
  let d = zero;
  for (; columns !== 0; columns &= columns - 1) {
    const column = ctz(columns);
    const both = load<u32>(rowShapes + 4 * column);
    const black = cellVectors + VECTOR * i32(load<u16>(2 * (both & 0xffff), rowOfShapes));
    const white = cellVectors + VECTOR * (CELL_ROWS + load<u16>(2 * (both >> 16), rowOfShapes));
    const to = rowFeatures + column * CELL;
    a = replace(to, clip(v128.load(black), v128.load(white, 32), zero, limit), a);
    b = replace(to + 16, clip(v128.load(black, 16), v128.load(white, 48), zero, limit), b);
    c = replace(to + 32, clip(v128.load(white), v128.load(black, 32), zero, limit), c);
    d = replace(to + 48, clip(v128.load(white, 16), v128.load(black, 48), zero, limit), d);
  }
  addToSums(0, a);
  addToSums(16, b);
  addToSums(32, c);
  addToSums(48, d);
}

function clip(own: v128, other: v128, zero: v128, limit: v128): v128 {
  return i16x8.min_s(i16x8.max_s(i16x8.add(own, other), zero), limit);
}

/** Stores eight features, and adds how much they changed to `change`. */
function replace(at: usize, values: v128, change: v128): v128 {
  const sum = i16x8.add(change, i16x8.sub(values, v128.load(at)));
  v128.store(at, values);
  return sum;
}

/** `offset` is that of the eight features within a cell. One row's change fits 16 bits, but the board's sum may not. */
function addToSums(offset: i32, change: v128): void {
  const at = sums + 2 * offset;
  v128.store(at, i32x4.add(v128.load(at), i32x4.extend_low_i16x8_s(change)));
  v128.store(at, i32x4.add(v128.load(at, 16), i32x4.extend_high_i16x8_s(change)), 16);
}

/**
 * A 3x3 convolution, channel by channel, over part of a row. It walks along the row, so each column
 * of three cells is read once, and gives the same amount to the cells on its left and right.
 */
function mixRow(row: i32, first: i32, last: i32): void {
  const rowBytes = (size + 2) * CELL;
  const zero = i16x8.splat(0);
  const centre = v128.load(mixing);
  const side = v128.load(mixing, REGISTER);
  const corner = v128.load(mixing, 2 * REGISTER);
  const bias = v128.load(mixing, 3 * REGISTER);
  for (let view = 0; view < 2; view++) {
    const offset = VECTOR + view * REGISTER;
    let from = featuresAt(row, first) + view * VIEW;
    let to = featuresAt(row, first) + offset;
    let fromLeft = weigh(
      v128.load(from - CELL),
      side,
      aboveAndBelow(from - CELL, rowBytes),
      corner,
    );
    let middle = v128.load(from);
    let ends = aboveAndBelow(from, rowBytes);
    let toSides = weigh(middle, side, ends, corner);
    let change = zero;
    for (const end = featuresAt(row, last + 1); to < end; to += CELL) {
      const own = i16x8.add(weigh(middle, centre, ends, side), i16x8.add(fromLeft, bias));
      fromLeft = toSides;
      from += CELL;
      middle = v128.load(from);
      ends = aboveAndBelow(from, rowBytes);
      toSides = weigh(middle, side, ends, corner);
      const mixed = i16x8.max_s(i16x8.add(own, toSides), zero);
      change = replace(to, i16x8.shr_s(mixed, MIX_BITS), change);
    }
    addToSums(offset, change);
  }
}

function aboveAndBelow(at: usize, rowBytes: i32): v128 {
  return i16x8.add(v128.load(at - rowBytes), v128.load(at + rowBytes));
}

function weigh(a: v128, weightOfA: v128, b: v128, weightOfB: v128): v128 {
  return i16x8.add(i16x8.mul(a, weightOfA), i16x8.mul(b, weightOfB));
}
