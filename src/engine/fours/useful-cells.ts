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

/** The empty cells of a span that holds none of the defender's stones. */
type Gaps = readonly number[];

/** For each cell: the block that a four there draws, `SEVERAL_BLOCKS`, or 0 if no four can be made. */
type Blocks = Int16Array;

export function findUsefulCells(position: Position): UsefulCells {
  const spans = openSpans(position);
  const blockOf = possibleFours(spans);
  const isUseful = new Uint8Array(Layout.Cells);
  for (let cell = 0; cell < Layout.Cells; cell++)
    if (blockOf[cell] === SEVERAL_BLOCKS) isUseful[cell] = 1;
  const traps = position.isRestricted(otherSide(position.side))
    ? foursThatMayTrap(position, spans, blockOf)
    : [];
  for (const cell of traps) isUseful[cell] = 1;

  for (let hasGrown = true; hasGrown;) {
    hasGrown = false;
    for (const gaps of spans) {
      if (gaps.every((gap) => isUseful[gap] === 1)) continue;
      forEachFour(gaps, blockOf, (cell, block) => {
        if (!isUseful[cell]) return;
        for (const gap of gaps) {
          if (gap === block || isUseful[gap]) continue;
          isUseful[gap] = 1;
          hasGrown = true;
        }
      });
    }
  }
  return { isUseful, mayTrap: traps.length > 0 };
}

function possibleFours(spans: readonly Gaps[]): Blocks {
  const blockOf = new Int16Array(Layout.Cells);
  let hasGrown = true;
  const note = (cell: number, block: number): void => {
    if (blockOf[cell] === block || blockOf[cell] === SEVERAL_BLOCKS) return;
    blockOf[cell] = blockOf[cell] === 0 ? block : SEVERAL_BLOCKS;
    hasGrown = true;
  };
  while (hasGrown) {
    hasGrown = false;
    for (const gaps of spans)
      if (gaps.some((gap) => blockOf[gap] !== SEVERAL_BLOCKS)) forEachFour(gaps, blockOf, note);
  }
  return blockOf;
}

/** Visits each way to make a four in a span, if the attacker can get its other gaps by earlier fours. */
function forEachFour(
  gaps: Gaps,
  blockOf: Blocks,
  visit: (cell: number, block: number) => void,
): void {
  let missing = 0;
  let missingCount = 0;
  for (let index = 0; index < gaps.length; index++) {
    // A stone is no help in a span that its own block has closed.
    const block = blockOf[gaps[index]];
    if (block !== 0 && !gaps.includes(block)) continue;
    if (++missingCount > 2) return;
    missing |= 1 << index;
  }
  for (let cell = 0; cell < gaps.length; cell++) {
    for (let block = 0; block < gaps.length; block++) {
      if (cell !== block && (missing & ~((1 << cell) | (1 << block))) === 0)
        visit(gaps[cell], gaps[block]);
    }
  }
}

function openSpans({ cells, side }: Position): Gaps[] {
  const spans: Gaps[] = [];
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

/** The cells of the fours whose block could be a foul. That needs two lines with two more black stones near, or one line with four. */
function foursThatMayTrap({ cells }: Position, spans: readonly Gaps[], blockOf: Blocks): number[] {
  const blocks = new Set<number>();
  for (const gaps of spans) forEachFour(gaps, blockOf, (_, block) => blocks.add(block));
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
  const traps: number[] = [];
  for (const gaps of spans)
    forEachFour(gaps, blockOf, (cell, block) => fouls.has(block) && traps.push(cell));
  return traps;
}
