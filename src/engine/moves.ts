/**
 * Move generation and move ordering: which moves to search, and how promising each looks
 * beforehand.
 */
import { pointsOf } from './evaluate';
import { flagsOf, NEARNESS } from './network/inputs';
import { findFour, listDefences, listFours } from './position/forcing';
import { cellOf, Layout, otherSide, pointOf } from './position/geometry';
import type { Position } from './position/position';
import { Threat } from './position/threats';

/**
 * Whether any of a cell's eight 4-bit shapes is an open two or better. `Shape.OpenTwo` is 5, so
 * such a shape has its top bit set either already or once 3 is added.
 */
const makesOpenTwo = (shapes: number): boolean =>
  (((shapes + 0x33333333) | shapes) & 0x88888888) !== 0;

/**
 * Writes the moves that do not lose at once to `list` from `start`, and returns the index after the
 * last. With no threat to answer, those are the cells that make at least an open two for either
 * side. The caller must filter out forbidden cells.
 */
export function listMoves(position: Position, list: Int32Array, start: number): number {
  const other = otherSide(position.side);
  if (position.count(other, Threat.Five) > 0)
    return listDefences(position, Threat.Five, list, start);
  if (position.count(other, Threat.OpenFour) > 0) return listAnswersToThree(position, list, start);
  const { shapes, size } = position;
  let end = start;
  for (let row = 0, first = cellOf({ row: 1, col: 1 }); row < size; row++, first += Layout.Stride) {
    for (let cell = first; cell < first + size; cell++) {
      list[end] = cell;
      end += +makesOpenTwo(shapes[cell]);
    }
  }
  return end;
}

/** Every move after which an open four does not win: the blocks, and the mover's own fours. */
function listAnswersToThree(position: Position, list: Int32Array, start: number): number {
  const blocks = listDefences(position, Threat.OpenFour, list, start);
  let end = start;
  for (let index = start; index < blocks; index++) {
    if (position.threatAt(list[index], position.side) < Threat.Four) list[end++] = list[index];
  }
  return listFours(position, position.side, Threat.Four, list, end);
}

export function legalCells(position: Position): number[] {
  const cells: number[] = [];
  for (let cell = 0; cell < position.cells.length; cell++)
    if (position.isLegal(cell)) cells.push(cell);
  return cells;
}

/** When no defence helps, a line still needs a legal move: the block, or the nearest point to it. */
export function hopelessMove(position: Position): number {
  const attacker = otherSide(position.side);
  const block =
    findFour(position, attacker, Threat.Five) || findFour(position, attacker, Threat.OpenFour);
  if (position.isLegal(block)) return block;
  const { row, col } = pointOf(block);
  const distance = (cell: number): number =>
    Math.hypot(pointOf(cell).row - row, pointOf(cell).col - col);
  return legalCells(position).sort((a, b) => distance(a) - distance(b))[0] ?? Layout.NoCell;
}

/**
 * Writes each listed cell's ordering score, called its order, to `orders`. It is the log-odds, by
 * the network, that the cell is the best move.
 */
export function orderMoves(
  position: Position,
  list: Int32Array,
  orders: Int32Array,
  start: number,
  end: number,
): void {
  const { network } = position;
  const { moves, lastMoveLogits, ownMoveLogits } = network;
  for (let index = start; index < end; index++) moves[index - start] = list[index];
  network.order(position.side, flagsOf(position), end - start);
  const fromLast = Layout.Cells - position.lastMove(0);
  const fromOwn = Layout.Cells - position.lastMove(1);
  for (let index = start; index < end; index++) {
    const cell = list[index];
    orders[index] = pointsOf(
      moves[index - start] +
        lastMoveLogits[NEARNESS[fromLast + cell]] +
        ownMoveLogits[NEARNESS[fromOwn + cell]],
    );
  }
}

const rankedCells = new Int32Array(Layout.Cells);
const rankedOrders = new Int32Array(Layout.Cells);

/**
 * Sorts the cells, most promising first. `gap` is how far a cell's ordering score is below the best
 * one.
 */
export function rankByOrder(
  position: Position,
  cells: readonly number[],
): { cell: number; gap: number }[] {
  rankedCells.set(cells);
  orderMoves(position, rankedCells, rankedOrders, 0, cells.length);
  const best = cells.reduce((best, _, index) => Math.max(best, rankedOrders[index]), -Infinity);
  return cells
    .map((cell, index) => ({ cell, gap: best - rankedOrders[index] }))
    .sort((a, b) => a.gap - b.gap);
}

/** Sorts a defender's moves, most promising first. Its own fours go last, since most only delay. */
export function foursLast(position: Position, cells: readonly number[]): readonly number[] {
  if (cells.length < 2) return cells;
  const isFour = (cell: number): number =>
    Number(position.threatAt(cell, position.side) >= Threat.Four);
  return rankByOrder(position, cells)
    .map(({ cell }) => cell)
    .sort((a, b) => isFour(a) - isFour(b));
}
