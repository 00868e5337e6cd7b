/**
 * Finds the cells on which a four could contribute to a win by fours, without searching.
 *
 * A four is made in a span of five cells: the attacker holds three, plays a fourth, and the defender
 * blocks the last. This module lists every four that could ever arise, on the generous assumption
 * that the defender only blocks and that all earlier fours can be combined. A win ends on a cell that
 * needs two different blocks. The useful cells are those, and the cells that their fours are built on.
 */
import { BLACK, EMPTY } from '../../rules/board';
import { Layout, otherSide, STEPS } from '../position/geometry';
import type { Position } from '../position/position';

const SPAN = 5;
const SEVERAL_BLOCKS = -1;

export interface UsefulCells {
  /** 1 for each useful cell. */
  readonly isUseful: Uint8Array;
  /** Whether a block might be forbidden, in which case any four could help to make it so. */
  readonly mayTrap: boolean;
}

interface Four {
  readonly cell: number;
  readonly block: number;
  /** The empty cells of its span that the attacker must have taken first. */
  readonly needs: readonly number[];
}

export function findUsefulCells(position: Position): UsefulCells {
  const { fours, blockOf } = possibleFours(position);
  const traps = position.isRestricted(otherSide(position.side))
    ? foursThatMayTrap(position, fours)
    : [];
  const isUseful = new Uint8Array(Layout.Cells);
  for (const { cell } of fours) if (blockOf[cell] === SEVERAL_BLOCKS) isUseful[cell] = 1;
  for (const { cell } of traps) isUseful[cell] = 1;
  for (let hasGrown = true; hasGrown;) {
    hasGrown = false;
    for (const { cell, needs } of fours) {
      if (!isUseful[cell]) continue;
      for (const needed of needs) {
        hasGrown ||= !isUseful[needed];
        isUseful[needed] = 1;
      }
    }
  }
  return { isUseful, mayTrap: traps.length > 0 };
}

/** `blockOf` gives the block that a four on each cell draws, or 0 where no four can be made. */
function possibleFours(position: Position): { fours: Four[]; blockOf: Int16Array } {
  const spans = openSpans(position);
  const blockOf = new Int16Array(Layout.Cells);
  for (;;) {
    const fours: Four[] = [];
    let hasGrown = false;
    for (const gaps of spans) {
      // A stone is no help in a span that its own block has closed.
      const isHeld = (gap: number): boolean => blockOf[gap] !== 0 && !gaps.includes(blockOf[gap]);
      let missing = 0;
      for (const gap of gaps) if (!isHeld(gap)) missing++;
      if (missing > 2) continue;
      for (const cell of gaps) {
        for (const block of gaps) {
          const needs = gaps.filter((gap) => gap !== cell && gap !== block);
          if (cell === block || !needs.every(isHeld)) continue;
          fours.push({ cell, block, needs });
          if (blockOf[cell] === block || blockOf[cell] === SEVERAL_BLOCKS) continue;
          blockOf[cell] = blockOf[cell] === 0 ? block : SEVERAL_BLOCKS;
          hasGrown = true;
        }
      }
    }
    if (!hasGrown) return { fours, blockOf };
  }
}

/** The empty cells of each span that holds none of the defender's stones. */
function openSpans({ cells, side }: Position): number[][] {
  const spans: number[][] = [];
  for (let first = 0; first < cells.length; first++) {
    if (cells[first] !== EMPTY && cells[first] !== side + 1) continue;
    for (const step of STEPS) {
      const gaps: number[] = [];
      let length = 0;
      for (let cell = first; length < SPAN; cell += step, length++) {
        if (cells[cell] === EMPTY) gaps.push(cell);
        else if (cells[cell] !== side + 1) break;
      }
      if (length === SPAN) spans.push(gaps);
    }
  }
  return spans;
}

/** A foul needs two lines with two more black stones near, or one line with four. */
function foursThatMayTrap({ cells }: Position, fours: readonly Four[]): Four[] {
  const blocks = new Set(fours.map(({ block }) => block));
  const blackNear = (from: number, step: number): number => {
    let count = 0;
    for (let cell = from + step; cell !== from + SPAN * step; cell += step) {
      if (cells[cell] === BLACK || blocks.has(cell)) count++;
      else if (cells[cell] !== EMPTY) break;
    }
    return count;
  };
  const mayBeFoul = (cell: number): boolean => {
    const counts = STEPS.map((step) => blackNear(cell, step) + blackNear(cell, -step));
    return counts.some((count) => count >= 4) || counts.filter((count) => count >= 2).length >= 2;
  };
  const fouls = new Set([...blocks].filter(mayBeFoul));
  return fours.filter(({ block }) => fouls.has(block));
}
