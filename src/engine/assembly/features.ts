/**
 * Keeps each cell's features, and their sums over the board.
 *
 * The search never tells the network of a move. `catchUp` compares the board's shapes with those
 * that it saw last, and works again only where they differ. So a position that is never evaluated
 * costs nothing, and taking a move back needs no code.
 */
import {
  CELL_FEATURES,
  CELL_LIMIT,
  CELL_ROWS,
  LINE_REACH,
  MIX_BITS,
  MIX_ROWS,
  WIDTH,
} from '../network/dimensions';
import { cellAt, CELLS, MAX_SIZE, REGISTER, RIM, shapes, STRIDE } from './layout';

/** Sizes in bytes. */
export const VECTOR = 2 * WIDTH;
export const VIEW = VECTOR / 2;
export const CELL = 2 * CELL_FEATURES;
/** Rows have a border of zeros between them. Rows of 32 cells would collide in the processor's cache. */
export const ROW = (MAX_SIZE + LINE_REACH) * CELL;

/** For four packed shapes, their row in `cellVectors`. */
export const rowOfShapes = memory.data(2 << 16, 64);
/** Black's rows and then White's. A row has the view of the shapes' owner, and then the opponent's. */
export const cellVectors = memory.data(2 * CELL_ROWS * VECTOR, 64);
export const mixing = memory.data(MIX_ROWS * REGISTER, 64);
/** In 32 bits, in the order of a cell's features. Black's view comes before White's. */
export const sums = memory.data(4 * CELL_FEATURES, 64);

const seenShapes = memory.data(4 * CELLS, 64);
const features = memory.data((MAX_SIZE + 2 * LINE_REACH + 2) * ROW, 64);
/** A bit for each changed cell, by row from 1. */
const changedColumns = memory.data(4 * STRIDE, 64);

let size = 0;

/** Sets up the empty board. The sums count from that board's, so that one network serves every size. */
export function startFeatures(boardSize: i32): void {
  size = boardSize;
  memory.fill(seenShapes, 0xff, 4 * CELLS);
  catchUp();
  memory.fill(sums, 0, 4 * CELL_FEATURES);
}

/** Rows and columns count from 1 here. */
function featuresAt(row: i32, column: i32): usize {
  return features + (row + LINE_REACH) * ROW + column * CELL;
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
  return 4 * cellAt(row - 1, -1);
}

/** Gives a bit for each column whose shapes have changed, and remembers the new ones. */
function compareRow(row: i32): i32 {
  const end = 1 + size;
  let same = 0;
  for (let column = 1, at = startOf(row) + 4; column < end; column += 8, at += 2 * REGISTER) {
    const left = v128.load(at, shapes);
    const right = v128.load(at, shapes + REGISTER);
    const sameLeft = i32x4.eq(left, v128.load(at, seenShapes));
    const sameRight = i32x4.eq(right, v128.load(at, seenShapes + REGISTER));
    same |= i16x8.bitmask(i16x8.narrow_i32x4_s(sameLeft, sameRight)) << column;
    v128.store(at, left, seenShapes);
    v128.store(at, right, seenShapes + REGISTER);
  }
  return ~same & ((1 << end) - 2);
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

/** A 3x3 convolution, channel by channel, over part of a row. */
function mixRow(row: i32, first: i32, last: i32): void {
  const start = featuresAt(row - 1, first - 1);
  const end = start + (last + 1 - first) * CELL;
  inline.always(mixView(start, end, 0));
  inline.always(mixView(start, end, 1));
}

/**
 * `start` is the top left of the first nine cells. Walking along the row reads each column of three
 * cells once, and that column gives the same amount to the cells on its left and right.
 */
function mixView(start: usize, end: usize, view: i32): void {
  const zero = i16x8.splat(0);
  const centre = v128.load(mixing);
  const side = v128.load(mixing, REGISTER);
  const corner = v128.load(mixing, 2 * REGISTER);
  const bias = v128.load(mixing, 3 * REGISTER);
  let at = start + view * VIEW;
  const fromLeft = weigh(v128.load(at, ROW), side, aboveAndBelow(at), corner);
  let middle = v128.load(at, ROW + CELL);
  let ends = aboveAndBelow(at + CELL);
  let toSides = weigh(middle, side, ends, corner);
  let withoutRight = i16x8.add(weigh(middle, centre, ends, side), i16x8.add(fromLeft, bias));
  let change = zero;
  for (; at < end; at += CELL) {
    middle = v128.load(at, ROW + 2 * CELL);
    ends = i16x8.add(v128.load(at, 2 * CELL), v128.load(at, 2 * ROW + 2 * CELL));
    const next = i16x8.add(weigh(middle, centre, ends, side), i16x8.add(toSides, bias));
    toSides = weigh(middle, side, ends, corner);
    const mixed = i16x8.shr_s(i16x8.max_s(i16x8.add(withoutRight, toSides), zero), MIX_BITS);
    change = replace(at + ROW + CELL + VECTOR - view * REGISTER, mixed, change);
    withoutRight = next;
  }
  addToSums(VECTOR + view * REGISTER, change);
}

function aboveAndBelow(above: usize): v128 {
  return i16x8.add(v128.load(above), v128.load(above, 2 * ROW));
}

function weigh(a: v128, weightOfA: v128, b: v128, weightOfB: v128): v128 {
  return i16x8.add(i16x8.mul(a, weightOfA), i16x8.mul(b, weightOfB));
}
