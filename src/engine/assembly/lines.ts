/**
 * The layer that looks along a move's four lines. A move is good when it lines up with other
 * promising cells, which may be too far away for the 3x3 mixing to see.
 */
import { LINE_REACH, MIX_BITS, RAYS, SHAPE_PAIRS } from '../network/dimensions';
import { CELL, featuresOf, ROW, VIEW } from './features';
import { REGISTER, shapes } from './layout';
import { sevenAround } from './shapes';

/** In bytes. A ray has the weights of the four cells that it passes, the nearest first. */
const RAY = LINE_REACH * REGISTER;

/** By the side to move, then by whether the ray runs forwards, and then by its first three cells. */
export const rayWeights = memory.data(2 * 2 * RAYS * RAY, 64);
/** The weight of the move's own cell. */
export const centreWeights = memory.data(REGISTER, 16);
/** By the mover's shape on the line, plus 16 times the opponent's. */
export const lineBiases = memory.data(SHAPE_PAIRS * REGISTER, 64);

/** The sums of the four lines' outputs, and then their highest, multiplied by `weights`. */
export function weighLines(cell: i32, side: i32, weights: usize): v128 {
  const at = featuresOf(cell) + side * VIEW + REGISTER;
  const rays = rayWeights + side * 2 * RAYS * RAY;
  const centre = i16x8.mul(v128.load(at), v128.load(centreWeights));
  const both = rotr<u32>(load<u32>(4 * cell, shapes), 16 * side);
  const a = inline.always(lineAt(cell, 0, CELL, at, rays, both, centre));
  const b = inline.always(lineAt(cell, 1, ROW, at, rays, both, centre));
  const c = inline.always(lineAt(cell, 2, ROW + CELL, at, rays, both, centre));
  const d = inline.always(lineAt(cell, 3, ROW - CELL, at, rays, both, centre));
  const sums = i16x8.add(i16x8.add(a, b), i16x8.add(c, d));
  const highest = i16x8.max_s(i16x8.max_s(a, b), i16x8.max_s(c, d));
  return i32x4.add(
    i32x4.dot_i16x8_s(sums, v128.load(weights)),
    i32x4.dot_i16x8_s(highest, v128.load(weights, REGISTER)),
  );
}

/** `both` has the mover's shapes in its low half. */
function lineAt(
  cell: i32,
  direction: i32,
  step: i32,
  at: usize,
  rays: usize,
  both: u32,
  centre: v128,
): v128 {
  const stones = inline.always(sevenAround(cell, direction));
  const backwards = inline.always(rayFrom(at, -step, rays + (stones & 63) * RAY));
  const forwards = inline.always(rayFrom(at, step, rays + (RAYS + (stones >> 8)) * RAY));
  const pair = ((both >> (4 * direction)) & 15) | ((both >> (12 + 4 * direction)) & 0xf0);
  const own = i16x8.add_sat_s(centre, v128.load(pair * REGISTER, lineBiases));
  const sum = i16x8.add_sat_s(own, i16x8.add_sat_s(backwards, forwards));
  return i16x8.shr_s(i16x8.max_s(sum, i16x8.splat(0)), MIX_BITS);
}

function rayFrom(at: usize, step: i32, weights: usize): v128 {
  const first = i16x8.mul(v128.load(at + step), v128.load(weights));
  const second = i16x8.mul(v128.load(at + 2 * step), v128.load(weights, REGISTER));
  const third = i16x8.mul(v128.load(at + 3 * step), v128.load(weights, 2 * REGISTER));
  const fourth = i16x8.mul(v128.load(at + 4 * step), v128.load(weights, 3 * REGISTER));
  return i16x8.add_sat_s(i16x8.add_sat_s(first, second), i16x8.add_sat_s(third, fourth));
}
