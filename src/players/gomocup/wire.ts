/** What both ends of the Gomocup protocol share. Its points are `x,y` from 0, from the top left. */
import type { Point } from '../../rules/point';

/** A pass is not in the protocol, but engines and managers write it as a point off the board. */
export const makeWirePoint = (point: Point | null): string =>
  point ? `${point.col - 1},${point.row - 1}` : '-1,-1';

/** Null for a pass; undefined if the text is no point. */
export function parseWirePoint(text: string): Point | null | undefined {
  const match = /^\s*(-?\d+)\s*,\s*(-?\d+)\s*$/.exec(text);
  if (!match) return undefined;
  const [col, row] = [Number(match[1]) + 1, Number(match[2]) + 1];
  return col === 0 && row === 0 ? null : { row, col };
}
