/** Keeps a summary of the cells' threats, so that the search never scans the board for one. */
import { CHANGE, MAX_SIZE, MOST_CHANGES, REGISTER, RIM, shapes } from './layout';

/** Every threat from `Threat.Four` on has this bit. */
const FOUR = 8;
/** Every threat from `Threat.Foul` on has one of these bits, here in a byte for each side. */
const COUNTED = 0x0c0c;

/** A copy of `Tables.threats`. */
export const threats = memory.data(2 << 16, 64);

/** Sizes in bytes. The summary is one block, so that a move can save it whole. */
const COUNTS = 2 * 32;
const BITS = 4 * 2 * MAX_SIZE;
const ROWS_AND_HASHES = 4 * 4;
/** It is copied in pieces of this size. */
const PIECE = 3 * REGISTER;
export const SUMMARY = ((COUNTS + BITS + ROWS_AND_HASHES + PIECE - 1) / PIECE) * PIECE;

/** `Position` describes these four. */
export const threatCounts = memory.data(SUMMARY, 64);
export const fourBits = threatCounts + COUNTS;
export const fourRows = fourBits + BITS;
export const fourHashes = fourRows + 8;

/** Each entry is a cell, and then Black's and White's threats before and after, in a byte each. */
const gathered = memory.data(MOST_CHANGES * CHANGE, 64);

export function saveSummary(to: usize): void {
  for (let at = 0; at < SUMMARY; at += PIECE) copyPiece(threatCounts + at, to + at);
}

export function restoreSummary(from: usize): void {
  for (let at = 0; at < SUMMARY; at += PIECE) copyPiece(from + at, threatCounts + at);
}

/** `memory.copy` leaves WebAssembly for a library call, which costs more than these few bytes. */
function copyPiece(from: usize, to: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, REGISTER), REGISTER);
  v128.store(to, v128.load(from, 2 * REGISTER), 2 * REGISTER);
}

/** Both sides' threats for a cell's shapes, in a byte each. */
function threatsOf(shapes: u32): i32 {
  return (
    i32(load<u8>(shapes & 0xffff, threats)) | (i32(load<u8>(shapes >> 16, threats + 0x10000)) << 8)
  );
}

/**
 * Brings the summary up to date with a list of changes. The few that matter are gathered first,
 * without a branch, since the processor could not predict one.
 */
export function noteChanges(first: usize, end: usize): void {
  let last = gathered;
  for (let at = first; at < end; at += CHANGE) {
    const cell = load<i32>(at);
    const before = inline.always(threatsOf(load<u32>(at, 4)));
    const after = inline.always(threatsOf(load<u32>(4 * cell, shapes)));
    store<i32>(last, cell);
    store<i32>(last, before | (after << 16), 4);
    last += CHANGE * (i32(before !== after) & i32(((before | after) & COUNTED) !== 0));
  }
  for (let at = gathered; at < last; at += CHANGE) {
    inline.always(noteThreat(load<i32>(at), 0, load<u8>(at, 4), load<u8>(at, 6)));
    inline.always(noteThreat(load<i32>(at), 1, load<u8>(at, 5), load<u8>(at, 7)));
  }
}

function noteThreat(cell: i32, side: i32, before: i32, after: i32): void {
  const counts = threatCounts + 32 * side;
  store<u16>(counts + 2 * before, load<u16>(counts + 2 * before) - 1);
  store<u16>(counts + 2 * after, load<u16>(counts + 2 * after) + 1);
  if (((before ^ after) & FOUR) === 0) return;
  const row = (cell >> 5) - RIM;
  const at = fourBits + 4 * (2 * row + side);
  const bits = load<i32>(at) ^ (1 << (cell & 31));
  store<i32>(at, bits);
  const otherRows = load<i32>(4 * side, fourRows) & ~(1 << row);
  store<i32>(4 * side, otherRows | (i32(bits !== 0) << row), fourRows);
  store<i32>(4 * side, load<i32>(4 * side, fourHashes) ^ hashOf(cell), fourHashes);
}

/** The factor is any large odd number. The middle bits of the product are the best mixed. */
function hashOf(cell: i32): i32 {
  return (cell * cell * 0x2c1b3c6d) >> 12;
}
