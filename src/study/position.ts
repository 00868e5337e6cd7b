/**
 * The position at a node. Any empty point may be played, also a forbidden one or after a five,
 * because opening libraries show such lines.
 */
import { orThrow, Refusal } from '../errors/refusal';
import { emptyPoint } from '../game/judge-move';
import { Board } from '../rules/board';
import { type Color, COLORS, opposite } from '../rules/color';
import { type ForbiddenPoint, forbiddenPoints } from '../rules/forbidden';
import { makePoint, PASS } from '../rules/point';
import { RULE_SETS } from '../rules/rule-set';
import { packMove } from './packed-move';
import type { Label, Setup } from './study';

export interface Position {
  readonly board: Board;
  readonly toMove: Color;
  /** The moves that lead here, packed. */
  readonly path: readonly number[];
}

export interface PositionView {
  readonly board: readonly string[];
  readonly forbidden: readonly (ForbiddenPoint & { readonly point: string })[];
  readonly toMove: Color;
}

/** Refuses a size that the rules do not have, and stones that are off the board or share a point. */
export function startingBoard({ rules, size, start }: Setup): Board | Refusal {
  const { onlySize } = RULE_SETS[rules];
  if (onlySize !== null && size !== onlySize)
    return Refusal.ofField('size', `${rules} is played on size ${onlySize} only`);
  const board = new Board(size);
  for (const color of COLORS) {
    for (const stone of start[color]) {
      const point = emptyPoint(board, stone);
      if (point instanceof Refusal) return point.reworded(`start.${color}: ${point.message}`);
      board.place(point, color);
    }
  }
  return board;
}

export function positionAfter(setup: Setup, moves: readonly string[]): Position | Refusal {
  const board = orThrow(startingBoard(setup));
  const path: number[] = [];
  let { toMove } = setup.start;
  for (const move of moves) {
    const point = move === PASS ? null : emptyPoint(board, move);
    if (point instanceof Refusal) {
      const moveNumber = path.length + 1;
      return point.reworded(`Move ${moveNumber}: ${point.message}`, { moveNumber });
    }
    if (point) board.place(point, toMove);
    path.push(packMove(point));
    toMove = opposite(toMove);
  }
  return { board, toMove, path };
}

/** A label may be on a stone, but not off the board. */
export function checkLabels({ size }: Setup, labels: readonly Label[]): Refusal | null {
  const board = new Board(size);
  for (const label of labels) {
    const point = emptyPoint(board, label.point);
    if (point instanceof Refusal) return point.reworded(`labels: ${point.message}`);
  }
  return null;
}

export function viewPosition({ rules, size }: Setup, { board, toMove }: Position): PositionView {
  const isRestricted = RULE_SETS[rules].hasForbiddenPoints && toMove === 'black';
  const forbidden = isRestricted ? forbiddenPoints(board) : [];
  return {
    board: board.rows(),
    forbidden: forbidden.map((point) => ({ point: makePoint(point, size), ...point })),
    toMove,
  };
}
