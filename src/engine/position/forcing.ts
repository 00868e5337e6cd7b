/**
 * Finds forcing moves and the defences to them. Lists are written into the caller's array, so that
 * the search allocates nothing.
 */
import { Layout, LINE_BETWEEN, lowestBit, otherSide, type Side, STEPS } from './geometry';
import type { Position } from './position';
import { Shape } from './shapes';
import { Threat } from './threats';

/**
 * Appends to `list` the cells where `side` makes a threat of at least `weakest`, which must be a
 * four or better. Returns the list's new end.
 */
export function listFours(
  position: Position,
  side: Side,
  weakest: Threat,
  list: Int32Array,
  end: number,
): number {
  for (let rows = position.fourRows[side]; rows !== 0; rows &= rows - 1) {
    const row = lowestBit(rows);
    for (let bits = position.fourBits[2 * row + side]; bits !== 0; bits &= bits - 1) {
      const cell = ((row + Layout.Rim) << 5) | lowestBit(bits);
      if (position.threatAt(cell, side) >= weakest) list[end++] = cell;
    }
  }
  return end;
}

const found = new Int32Array(Layout.Cells);

/** A cell where `side` makes at least `weakest`, or `NoCell`. */
export function findFour(position: Position, side: Side, weakest: Threat): number {
  return listFours(position, side, weakest, found, 0) > 0 ? found[0] : Layout.NoCell;
}

const blocks = new Int32Array(Layout.Cells);

/** A legal cell that stops the other side's five, or `NoCell`. Only in caro can one stop two. */
export function findBlock(position: Position): number {
  const attacker = otherSide(position.side);
  if (position.count(attacker, Threat.Five) === 1) {
    const block = findFour(position, attacker, Threat.Five);
    return position.isForbidden(block, position.side) ? Layout.NoCell : block;
  }
  return position.tables.rules === 'caro' && listDefences(position, Threat.Five, blocks, 0) > 0
    ? blocks[0]
    : Layout.NoCell;
}

/**
 * Appends every cell that leaves the opponent without a move as strong as `danger`, a five or an
 * open four. A defence must stop all such moves, so it is enough to look along the lines of the
 * first one.
 */
export function listDefences(
  position: Position,
  danger: Threat,
  list: Int32Array,
  end: number,
): number {
  const attacker = otherSide(position.side);
  const dangers = listFours(position, attacker, danger, found, 0);
  const first = found[0];
  if (spoilsAll(position, first, dangers, danger)) list[end++] = first;
  const { reach } = position.tables.shapes;
  for (let line = 0; line < 4; line++) {
    const shape: Shape = (position.shapesAt(first, attacker) >> (4 * line)) & 15;
    if (shape < Shape.Four) continue;
    for (let distance = -reach; distance <= reach; distance++) {
      const cell = first + distance * STEPS[line];
      if (
        distance !== 0 &&
        position.cells[cell] === 0 &&
        spoilsAll(position, cell, dangers, danger)
      )
        list[end++] = cell;
    }
  }
  return end;
}

function spoilsAll(position: Position, cell: number, dangers: number, danger: Threat): boolean {
  for (let index = 0; index < dangers; index++) {
    if (cell !== found[index] && threatAfter(position, found[index], cell) >= danger) return false;
  }
  return true;
}

/** The other side's threat at `target` once the mover has played `cell`. */
function threatAfter(position: Position, target: number, cell: number): Threat {
  const { shapes: table, threats } = position.tables;
  const attacker = otherSide(position.side);
  const line = LINE_BETWEEN[Layout.Cells + cell - target] - 1;
  const distance = line < 0 ? Layout.Cells : ((cell - target) / STEPS[line]) | 0;
  if (Math.abs(distance) > table.reach) return position.threatAt(target, attacker);
  const key = position.keyAt(target, line) | table.bitOf(position.side, distance);
  const shapes =
    (position.shapesAt(target, attacker) & ~(15 << (4 * line))) |
    (table.shape(key, attacker) << (4 * line));
  return threats[(attacker << 16) | shapes];
}
