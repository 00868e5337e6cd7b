/** A cell's four shapes mean the same in any order, so tables have one row for each multiset of them. */
import { Shape } from './shapes';
import { unpackShapes } from './threats';

const sets: Shape[][] = [];

/** Each row's shapes, the strongest first. Row 0 is four dead lines, as under a stone. */
export const SHAPE_SETS: readonly (readonly Shape[])[] = sets;

/** The row of any four packed shapes. */
export const ROW_OF_SHAPES = new Uint16Array(1 << 16);

// The sorted order has the lowest index, so its row is always made before the others need it.
for (let packed = 0; packed < 1 << 16; packed++) {
  const sorted = sortShapes(packed);
  if (sorted !== packed) ROW_OF_SHAPES[packed] = ROW_OF_SHAPES[sorted];
  else if ((packed & 15) < Shape.Count) ROW_OF_SHAPES[packed] = sets.push(unpackShapes(packed)) - 1;
}

/** The same four shapes, with the strongest in the lowest bits. */
function sortShapes(packed: number): number {
  const [a, b, c, d] = [packed & 15, (packed >> 4) & 15, (packed >> 8) & 15, packed >> 12];
  const strongest = Math.max(a, b, c, d);
  const weakest = Math.min(a, b, c, d);
  const second = Math.max(Math.min(Math.max(a, b), Math.max(c, d)), Math.min(a, b), Math.min(c, d));
  const third = a + b + c + d - strongest - weakest - second;
  return strongest | (second << 4) | (third << 8) | (weakest << 12);
}
