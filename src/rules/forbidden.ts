/**
 * Renju's forbidden points, by sections 3 and 9 of the RIF rules.
 *
 * Any four or three through a stone is completed at one of the two gaps where the stone's own run
 * stops, so each line needs a look at those two points only.
 */
import { BLACK, type Board, EMPTY, type Grid, runAfter } from './board';
import type { Point } from './point';

export const FORBIDDEN_REASONS = ['overline', 'double_four', 'double_three'] as const;
export type ForbiddenReason = (typeof FORBIDDEN_REASONS)[number];

export interface ForbiddenPoint extends Point {
  readonly reason: ForbiddenReason;
}

type Verdict = ForbiddenReason | 'five' | 'legal';

/** Why Black may not play the empty `point`, or null if it may. */
export function forbiddenReason(board: Board, point: Point): ForbiddenReason | null {
  return forbiddenReasonAt(board, board.indexOf(point));
}

export function forbiddenPoints(board: Board): ForbiddenPoint[] {
  const points: ForbiddenPoint[] = [];
  for (let index = 0; index < board.cells.length; index++) {
    const reason = board.cells[index] === EMPTY ? forbiddenReasonAt(board, index) : null;
    if (reason) points.push({ ...board.pointAt(index), reason });
  }
  return points;
}

export function forbiddenReasonAt(board: Grid, index: number): ForbiddenReason | null {
  const verdict = classifyPoint(board, index);
  return verdict === 'five' || verdict === 'legal' ? null : verdict;
}

function classifyPoint(board: Grid, index: number): Verdict {
  let overline = false;
  let fours = 0;
  let apparentThrees = 0;
  for (const step of board.steps) {
    const ahead = gapAfter(board, index, step);
    const behind = gapAfter(board, index, -step);
    const length = (ahead - behind) / step - 1;
    if (length === 5) return 'five';
    if (length > 5) overline = true;

    const filledAhead = lengthIfFilled(board, ahead, step, length);
    const filledBehind = lengthIfFilled(board, behind, -step, length);
    const waysToFive = Number(filledAhead === 5) + Number(filledBehind === 5);
    // Both ends of four in a row complete the same four; around a shorter run they are two.
    fours += length === 4 ? Math.min(waysToFive, 1) : waysToFive;
    if (filledAhead === 4 || filledBehind === 4) apparentThrees++;
  }
  if (overline) return 'overline';
  if (fours >= 2) return 'double_four';
  return apparentThrees >= 2 && hasTwoRealThrees(board, index) ? 'double_three' : 'legal';
}

function hasTwoRealThrees(board: Grid, index: number): boolean {
  let threes = 0;
  board.cells[index] = BLACK;
  for (const step of board.steps) {
    if (growsToStraightFour(board, index, step) || growsToStraightFour(board, index, -step)) {
      if (++threes === 2) break;
    }
  }
  board.cells[index] = EMPTY;
  return threes === 2;
}

/** Whether the gap on one side makes a straight four, by a stone that is itself an ordinary move. */
function growsToStraightFour(board: Grid, index: number, step: number): boolean {
  const gap = gapAfter(board, index, step);
  if (board.cells[gap] !== EMPTY) return false;
  const ahead = gapAfter(board, gap, step);
  const behind = gapAfter(board, index, -step);
  return (
    (ahead - behind) / step - 1 === 4 &&
    lengthIfFilled(board, ahead, step, 4) === 5 &&
    lengthIfFilled(board, behind, -step, 4) === 5 &&
    classifyPoint(board, gap) === 'legal'
  );
}

/** The first cell after `index` that is not black. */
function gapAfter(board: Grid, index: number, step: number): number {
  return index + step * (runAfter(board, index, step, BLACK) + 1);
}

/** The length that a run reaches when the gap at its end is filled; 0 if it cannot be. */
function lengthIfFilled(board: Grid, gap: number, step: number, length: number): number {
  return board.cells[gap] === EMPTY ? length + 1 + runAfter(board, gap, step, BLACK) : 0;
}
