/**
 * Move generation and move ordering: which moves to search, and how promising each looks
 * beforehand.
 */
import { pointsOf } from './evaluate';
import { flagsOf } from './network/inputs';
import { findFour, listDefences, listFours } from './position/forcing';
import { Layout, otherSide, pointOf } from './position/geometry';
import type { Position } from './position/position';
import { Threat } from './position/threats';

/**
 * Writes the moves that do not lose at once to `position.moves`, and gives their number. With no
 * threat to answer, those are the cells that make at least an open two for either side. The caller
 * must filter out forbidden cells.
 */
export function listMoves(position: Position): number {
  const other = otherSide(position.side);
  if (position.count(other, Threat.Five) > 0)
    return listDefences(position, Threat.Five, position.moves, 0);
  return position.count(other, Threat.OpenFour) > 0
    ? listAnswersToThree(position)
    : position.listOpenTwos();
}

/** Every move after which an open four does not win: the blocks, and the mover's own fours. */
function listAnswersToThree(position: Position): number {
  const { moves, side } = position;
  const blocks = listDefences(position, Threat.OpenFour, moves, 0);
  let end = 0;
  for (let index = 0; index < blocks; index++) {
    if (position.threatAt(moves[index], side) < Threat.Four) moves[end++] = moves[index];
  }
  return listFours(position, side, Threat.Four, moves, end);
}

/** The legal ones among the cells that a lister has written into `list`, up to `end`. */
export const legalInList = (position: Position, list: Int32Array, end: number): number[] =>
  [...list.subarray(0, end)].filter((cell) => position.isLegal(cell));

/** The legal ones among the moves of `listMoves`. */
export const listedCells = (position: Position): number[] =>
  legalInList(position, position.moves, listMoves(position));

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
 * Has the network judge the first `count` of `position.moves`, and gives the highest of their
 * logits. Each one's is in `network.logits`, and is the log-odds that the cell is the best move.
 */
export function orderMoves(position: Position, count: number): number {
  const { network, side } = position;
  return network.order(side, flagsOf(position), count, position.lastMove(0), position.lastMove(1));
}

/**
 * Sorts the cells, most promising first. `gap` is how far a cell's ordering score is below the best
 * one.
 */
export function rankByOrder(
  position: Position,
  cells: readonly number[],
): { cell: number; gap: number }[] {
  position.moves.set(cells);
  const best = pointsOf(orderMoves(position, cells.length));
  return cells
    .map((cell, index) => ({ cell, gap: best - pointsOf(position.network.logits[index]) }))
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
