/** Turns self-play games into the positions that the network learns from. */
import { Budget } from '../../src/engine/budget';
import { tablesFor } from '../../src/engine/engine';
import { listMoves } from '../../src/engine/moves';
import { CELL_ROWS } from '../../src/engine/network/dimensions';
import { flagsOf, NEARNESS } from '../../src/engine/network/inputs';
import { rayOf } from '../../src/engine/network/rays';
import { cellOf, Layout, otherSide, Side, STEPS } from '../../src/engine/position/geometry';
import { Position } from '../../src/engine/position/position';
import { ROW_OF_SHAPES } from '../../src/engine/position/shape-sets';
import { Threat } from '../../src/engine/position/threats';
import { POINTS_PER_LOGIT, Score, winProbability } from '../../src/engine/score';
import { pliesToPlainWin, pliesToWinByFours } from '../../src/engine/search/tactics';
import { parsePoint } from '../../src/rules/point';
import type { RuleName } from '../../src/rules/rule-set';
import type { TrainingGame } from './games';
import * as layout from './sample-layout';

/** See `sample-layout.ts`. */
export type Sample = Uint16Array;

/** A position's target leans on the next one's by this much, and so at last on the result. */
const HINDSIGHT = 0.6;

const { BOARD_CELLS, BOARD_SIZE } = layout;
const BOARD = Array.from({ length: BOARD_CELLS }, (_, index) =>
  cellOf({ row: 1 + Math.floor(index / BOARD_SIZE), col: 1 + (index % BOARD_SIZE) }),
);
const INDEX_OF_CELL = Uint8Array.from({ length: Layout.Cells }, (_, cell) => BOARD.indexOf(cell));

const positions = new Map<RuleName, Position>();

function emptyBoard(rules: RuleName): Position {
  const position = positions.get(rules) ?? new Position(tablesFor(rules), BOARD_SIZE);
  positions.set(rules, position);
  while (position.moveCount > 0) position.undo();
  return position;
}

/** In the order that `EMPTY_BOARD_AT` counts them. */
export function emptyBoardRows(): number[] {
  const renju = emptyBoard('renju');
  const boards = [sampleOf(emptyBoard('freestyle'), 0, []), sampleOf(renju, 0, [])];
  renju.play(Layout.NoCell);
  boards.push(sampleOf(renju, 0, []));
  return boards.flatMap((board) => [...board.subarray(0, layout.FLAGS_AT)]);
}

export function samplesOf(game: TrainingGame): Sample[] {
  const { rules, size, scores, passedOver } = game;
  if (size !== BOARD_SIZE || !scores) throw new Error('Training needs games from self-play.');
  const position = emptyBoard(rules);
  const targets = blackTargets(game, scores);
  const samples: Sample[] = [];
  game.moves.split(' ').forEach((move, index) => {
    const score = scores[index];
    if (score !== null && isOpenQuestion(position)) {
      const target = position.side === Side.Black ? targets[index] : 1 - targets[index];
      const best = cellOf(parsePoint(passedOver?.[index] ?? move, size));
      // In a lost position, the search's choice means little.
      const moves = score > -Score.Decided ? movesWithBestFirst(position, best) : [];
      samples.push(sampleOf(position, target, moves));
    }
    position.play(cellOf(parsePoint(move, size)));
  });
  return samples;
}

function blackTargets(game: TrainingGame, scores: readonly (number | null)[]): number[] {
  const targets = new Array<number>(scores.length);
  let later = game.winner === null ? 0.5 : Number(game.winner === 'black');
  for (let index = scores.length - 1; index >= 0 && scores[index] !== null; index--) {
    const score = scores[index] ?? 0;
    const chance = winProbability(index % 2 === 0 ? score : -score, POINTS_PER_LOGIT);
    // What follows a random move says nothing of the position before it.
    const isFinal = Math.abs(score) > Score.Decided || game.passedOver?.[index] !== undefined;
    targets[index] = later = isFinal ? chance : HINDSIGHT * later + (1 - HINDSIGHT) * chance;
  }
  return targets;
}

/** The search settles the other positions without the network. */
function isOpenQuestion(position: Position): boolean {
  const fives = position.count(Side.Black, Threat.Five) + position.count(Side.White, Threat.Five);
  return (
    fives === 0 &&
    pliesToPlainWin(position) === 0 &&
    pliesToWinByFours(position, new Budget({ nodes: 1000 })) === 0
  );
}

function movesWithBestFirst(position: Position, best: number): number[] {
  const cells = [...position.moves.subarray(0, listMoves(position))];
  const others = cells.filter((cell) => cell !== best);
  return others.length > 0 && others.length < cells.length ? [best, ...others] : [];
}

export function sampleOf(position: Position, target: number, moves: readonly number[]): Sample {
  const sample = new Uint16Array(layout.MOVES_AT + layout.MOVE_LENGTH * moves.length);
  [position.side, otherSide(position.side)].forEach((side, half) => {
    const firstRow = position.isRestricted(side) ? CELL_ROWS : 0;
    for (let index = 0; index < BOARD_CELLS; index++)
      sample[half * BOARD_CELLS + index] =
        firstRow + ROW_OF_SHAPES[position.shapesAt(BOARD[index], side)];
  });
  sample[layout.FLAGS_AT] = flagsOf(position);
  sample[layout.TARGET_AT] = Math.round(target * layout.CERTAIN);
  sample[layout.EMPTY_BOARD_AT] = position.tables.hasFouls ? 1 + position.side : 0;
  sample[layout.MOVE_COUNT_AT] = moves.length;
  moves.forEach((cell, index) =>
    sample.set(fieldsOfMove(position, cell), layout.MOVES_AT + layout.MOVE_LENGTH * index),
  );
  return sample;
}

function fieldsOfMove(position: Position, cell: number): number[] {
  const [last, own] = [position.lastMove(0), position.lastMove(1)];
  const nearness =
    NEARNESS[Layout.Cells + cell - last] | (NEARNESS[Layout.Cells + cell - own] << 8);
  const ownShapes = position.shapesAt(cell, position.side);
  const otherShapes = position.shapesAt(cell, otherSide(position.side));
  const fields = [INDEX_OF_CELL[cell], nearness];
  STEPS.forEach((step, direction) =>
    fields.push(
      ((ownShapes >> (4 * direction)) & 15) | (((otherShapes >> (4 * direction)) & 15) << 4),
      rayFrom(position, cell, -step) | (rayFrom(position, cell, step) << 8),
    ),
  );
  return fields;
}

function rayFrom({ cells, side }: Position, cell: number, step: number): number {
  return rayOf([cells[cell + step], cells[cell + 2 * step], cells[cell + 3 * step]], side);
}
