/** Keeps each empty cell's shapes up to date. A stone changes only the cells on its four lines. */
import { cellAt, CHANGE, MAX_SIZE, MOST_CHANGES, moves, REGISTER, shapes, STRIDE } from './layout';
import { noteChanges, restoreSummary, saveSummary, SUMMARY } from './threats';

/** `ShapeTable.bothShapes`, which JavaScript supplies. */
declare function bothShapes(key: i32): i32;

const KEY_BITS = 2 * 11;
const LINES = 4 * 64;
/** Each cell's two bits in a line have Black's first. These are Black's. */
const LOW_BITS = 0x55555555;

/** What `lift` needs: the threats' summary, where the list of changes ends, and then that list. */
const END_OF_CHANGES = SUMMARY;
const CHANGES = SUMMARY + REGISTER;
const FRAME = CHANGES + MOST_CHANGES * CHANGE;

/** Each row, column and diagonal in 64 bits, laid out as a key of `ShapeTable`. */
const lines = memory.data(8 * LINES, 64);
/** A cache of `bothShapes(key) + 1`. Few keys ever occur, so it is filled on demand. */
const known = memory.data(1 << KEY_BITS, 64);
const frames = memory.data(MAX_SIZE * MAX_SIZE * FRAME, 64);

let frame = frames;
let size = 0;
let reach = 0;
let keyMask = 0;

/** Sets up the empty board. `threats` must be filled first. */
export function startShapes(boardSize: i32, shapeReach: i32): void {
  size = boardSize;
  reach = shapeReach;
  keyMask = (1 << (2 * (2 * reach + 1))) - 1;
  memory.fill(lines, 0xff, 8 * LINES);
  for (let index = 0; index < size * size; index++) flip(cellAt(index / size, index % size), 3);
  for (let index = 0; index < size * size; index++) updateLines(cellAt(index / size, index % size));
}

export function place(cell: i32, side: i32): void {
  saveSummary(frame);
  flip(cell, 1 << side);
  store<usize>(frame, updateLines(cell), END_OF_CHANGES);
  frame += FRAME;
}

/** Takes back the last stone that was placed. */
export function lift(cell: i32, side: i32): void {
  frame -= FRAME;
  restoreSummary(frame);
  flip(cell, 1 << side);
  const first = frame + CHANGES;
  for (let at = load<usize>(frame, END_OF_CHANGES) - CHANGE; at >= first; at -= CHANGE)
    store<u32>(4 * load<i32>(at), load<u32>(at, 4), shapes);
}

/** The key of the cells around `cell`, along one of `STEPS`. */
export function keyAt(cell: i32, direction: i32): i32 {
  return keyIn(load<i64>(lineThrough(cell, direction)), shiftOf(cell, direction) - 2 * reach);
}

/** As `keyAt`, for three cells on each side. */
export function sevenAround(cell: i32, direction: i32): i32 {
  const line = load<i64>(inline.always(lineThrough(cell, direction)));
  return i32(line >> (shiftOf(cell, direction) - 6)) & 0x3fff;
}

/** The shift is signed, so that cells past the line's end copy its last one and read as off the board. */
function keyIn(line: i64, shift: i32): i32 {
  return i32(line >> shift) & keyMask;
}

function lineThrough(cell: i32, direction: i32): usize {
  const row = cell >> 5;
  const column = cell & 31;
  if (direction === 0) return lines + 8 * row;
  if (direction === 1) return lines + 8 * (64 + column);
  return lines + 8 * (direction === 2 ? 160 + column - row : 192 + column + row);
}

/** Where a cell's two bits are in its line. The first five cells and the last are always off the board. */
function shiftOf(cell: i32, direction: i32): i32 {
  return 2 * (direction === 0 ? cell & 31 : cell >> 5);
}

function flip(cell: i32, bits: i64): void {
  inline.always(flipInLine(cell, 0, bits));
  inline.always(flipInLine(cell, 1, bits));
  inline.always(flipInLine(cell, 2, bits));
  inline.always(flipInLine(cell, 3, bits));
}

function flipInLine(cell: i32, direction: i32, bits: i64): void {
  const at = inline.always(lineThrough(cell, direction));
  store<i64>(at, load<i64>(at) ^ (bits << shiftOf(cell, direction)));
}

/** Lists the changes in the current frame, and gives the end of that list. */
function updateLines(cell: i32): usize {
  let end = change(cell, load<u32>(4 * cell, shapes), 0, frame + CHANGES);
  end = inline.always(updateLine(cell, 0, 1, end));
  end = inline.always(updateLine(cell, 1, STRIDE, end));
  end = inline.always(updateLine(cell, 2, STRIDE + 1, end));
  end = inline.always(updateLine(cell, 3, STRIDE - 1, end));
  noteChanges(frame + CHANGES, end);
  return end;
}

/** Rewriting unchanged shapes is faster than checking whether they changed. */
function updateLine(cell: i32, direction: i32, step: i32, end: usize): usize {
  const line = load<i64>(inline.always(lineThrough(cell, direction)));
  const first = shiftOf(cell, direction) - 2 * reach;
  const around = keyIn(line, first);
  const firstCell = cell - reach * step;
  const firstKey = first - 2 * reach;
  const mask = 0xf000f << (4 * direction);
  // Multiplying by this copies each side's shape to its place under `mask`.
  const spread = 0x1001 << (4 * direction);
  for (
    let empty = ~(around | (around >> 1)) & keyMask & LOW_BITS;
    empty !== 0;
    empty &= empty - 1
  ) {
    const bit = ctz(empty);
    const both = inline.always(shapesOf(keyIn(line, firstKey + bit)));
    const near = firstCell + (bit >> 1) * step;
    const before = load<u32>(4 * near, shapes);
    end = inline.always(change(near, before, (before & ~mask) | ((both * spread) & mask), end));
  }
  return end;
}

function change(cell: i32, before: u32, after: u32, end: usize): usize {
  store<u32>(4 * cell, after, shapes);
  store<i32>(end, cell);
  store<u32>(end, before, 4);
  return end + CHANGE;
}

function shapesOf(key: i32): i32 {
  const stored: i32 = load<u8>(key, known);
  if (stored !== 0) return stored - 1;
  const both = bothShapes(key);
  store<u8>(key, both + 1, known);
  return both;
}

/** Writes to `moves` the cells that make an open two or better for either side, and gives their number. */
export function listOpenTwos(): i32 {
  let end = moves;
  for (let row = 0; row < size; row++) {
    const first = cellAt(row, 0);
    let columns = 0;
    for (let column = 0; column < size; column += 4)
      columns |= openTwosIn(v128.load(4 * (first + column), shapes)) << column;
    for (; columns !== 0; columns &= columns - 1, end += 4) store<i32>(end, first + ctz(columns));
  }
  return i32(end - moves) >> 2;
}

/**
 * A bit for each of four cells. `Shape.OpenTwo` is 5, so a shape that good has its top bit set
 * either already or once 3 is added.
 */
function openTwosIn(cells: v128): i32 {
  const raised = v128.or(cells, i32x4.add(cells, i32x4.splat(0x33333333)));
  return i32x4.bitmask(i32x4.ne(v128.and(raised, i32x4.splat(0x88888888)), i32x4.splat(0)));
}
