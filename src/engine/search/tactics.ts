/** What the threats alone decide: wins that need no search, and wins by continuous fours. */
import type { Budget } from '../budget';
import { findBlock, findFour, listFours } from '../position/forcing';
import { Layout, LINE_BETWEEN, otherSide, Side } from '../position/geometry';
import type { Position } from '../position/position';
import { Threat } from '../position/threats';

const MAX_FOURS = 16;
const cells = new Int32Array((MAX_FOURS + 1) * Layout.Cells);

/**
 * Returns the number of plies in which the mover wins by an open four or a fork, or 0 if it does
 * not. The opponent must have no five to play.
 */
export function pliesToPlainWin(position: Position): number {
  const { side } = position;
  if (position.count(side, Threat.OpenFour) > 0) return 3;
  if (position.hasFours(otherSide(side)) || position.isRestricted(side)) return 0;
  return position.count(side, Threat.FourThree) + position.count(side, Threat.DoubleThree) > 0
    ? 5
    : 0;
}

/**
 * Returns the number of plies in which the mover wins by continuous fours, or 0 if no win is found.
 * To be cheap enough for every leaf, it tries only fours that build on another line too. After the
 * first, they must prepare another four, and share a line with the previous one.
 */
export function pliesToWinByFours(
  position: Position,
  budget: Budget,
  last: number = Layout.NoCell,
  played = 0,
): number {
  const { side } = position;
  const start = played * Layout.Cells;
  // Any four may win for White in Renju, if its block is forbidden.
  const setsTraps =
    position.isRestricted(otherSide(side)) &&
    position.count(Side.Black, Threat.Foul) + position.count(Side.Black, Threat.DoubleThree) > 0;
  const weakest = played === 0 ? Threat.FourAndTwo : Threat.FourAndClosedThree;
  const end = listFours(position, side, setsTraps ? Threat.Four : weakest, cells, start);
  for (let index = start + 1; index < end; index++) {
    if (position.threatAt(cells[index], side) >= Threat.FourThree) swap(index, start);
  }
  for (let index = start; index < end && !budget.isSpent; index++) {
    const cell = cells[index];
    if (last !== Layout.NoCell && LINE_BETWEEN[Layout.Cells + cell - last] === 0) continue;
    const plies = pliesAfterFour(position, budget, cell, played);
    if (plies > 0) return plies;
  }
  return 0;
}

function pliesAfterFour(position: Position, budget: Budget, four: number, played: number): number {
  const { side } = position;
  if (played === MAX_FOURS || position.isForbidden(four, side)) return 0;
  budget.countNode();
  position.play(four);
  const block = findBlock(position);
  let plies = 3;
  if (block !== Layout.NoCell) {
    budget.countNode();
    position.play(block);
    const rest = pliesAfterBlock(position, budget, four, played + 1);
    plies = rest === 0 ? 0 : rest + 2;
    position.undo();
  }
  position.undo();
  return plies;
}

function pliesAfterBlock(position: Position, budget: Budget, last: number, played: number): number {
  const { side } = position;
  const other = otherSide(side);
  const counterFives = position.count(other, Threat.Five);
  if (counterFives === 0)
    return pliesToPlainWin(position) || pliesToWinByFours(position, budget, last, played);
  const forced = findFour(position, other, Threat.Five);
  return counterFives === 1 && position.threatAt(forced, side) >= Threat.Four
    ? pliesAfterFour(position, budget, forced, played)
    : 0;
}

function swap(a: number, b: number): void {
  const cell = cells[a];
  cells[a] = cells[b];
  cells[b] = cell;
}
