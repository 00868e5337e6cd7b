/** Turns games into the numbers that the two fits read. */
import { readFileSync } from 'node:fs';
import { Budget } from '../../src/engine/budget';
import { tablesFor } from '../../src/engine/engine';
import { pressureOn, situationOf } from '../../src/engine/evaluate';
import { listMoves } from '../../src/engine/moves';
import { cellOf, Layout, otherSide, Side } from '../../src/engine/position/geometry';
import { Position } from '../../src/engine/position/position';
import { sortShapes } from '../../src/engine/position/tables';
import { Threat } from '../../src/engine/position/threats';
import { Score, winProbability } from '../../src/engine/score';
import { pliesToPlainWin, pliesToWinByFours } from '../../src/engine/search/tactics';
import { SETS_OF, type WeightSet } from '../../src/engine/weights';
import { NEARNESS, POINTS_PER_LOGIT, threatOrderIndex } from '../../src/engine/weights/features';
import { parsePoint } from '../../src/rules/point';
import type { RuleName } from '../../src/rules/rule-set';

/** One line of a games file. */
export interface PlayedGame {
  readonly rules: RuleName;
  readonly size: number;
  readonly winner: 'black' | 'white' | null;
  readonly moves: string;
  /** The search's score before each move, for the side to move; null for a move given at random. */
  readonly scores?: readonly (number | null)[];
}

export interface ValueSample {
  /** Pairs of a cell's sorted shapes and the number of such cells, for each side. */
  readonly own: Uint16Array;
  readonly other: Uint16Array;
  readonly situation: number;
  readonly target: number;
}

export const MOVE_FIELDS = 5;

export interface OrderSample {
  /** For each candidate: both sides' sorted shapes, then the indices of its other three weights. */
  readonly candidates: Uint16Array;
  readonly played: number;
}

export interface Samples {
  readonly values: ValueSample[];
  readonly orders: OrderSample[];
}

/** Games give their opening stones without thought. */
const OPENING_MOVES = 5;
/** A position's target leans on the next one's by this much, and so at last on the result. */
const HINDSIGHT = 0.35;

const list = new Int32Array(Layout.Cells);

export function readGames(file: string): PlayedGame[] {
  return readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as PlayedGame);
}

export function collectSamples(games: readonly PlayedGame[]): Record<WeightSet, Samples> {
  const empty = (): Samples => ({ values: [], orders: [] });
  const sets = { freestyle: empty(), standard: empty(), renjuBlack: empty(), renjuWhite: empty() };
  // A bare result is so noisy that it serves for the values only when there is nothing better.
  const hasScores = games.some(({ scores }) => scores);
  const positions = new Map<string, Position>();
  for (const game of games) {
    const { rules, size, scores } = game;
    const position = positions.get(rules + size) ?? new Position(tablesFor(rules), size);
    positions.set(rules + size, position);
    const cells = game.moves.split(' ').map((move) => cellOf(parsePoint(move, size)));
    const targets = blackTargets(game, cells.length);
    cells.forEach((cell, index) => {
      const score = scores ? scores[index] : index < OPENING_MOVES ? null : 0;
      if (score !== null && isOpenQuestion(position)) {
        const { values, orders } = sets[SETS_OF[rules][position.side]];
        const target = position.side === Side.Black ? targets[index] : 1 - targets[index];
        if (scores || !hasScores) values.push(valueSample(position, target));
        const order = score > -Score.Decided && orderSample(position, cell);
        if (order) orders.push(order);
      }
      position.play(cell);
    });
    while (position.moveCount > 0) position.undo();
  }
  return sets;
}

function blackTargets({ winner, scores }: PlayedGame, length: number): number[] {
  const targets = new Array<number>(length);
  let later = winner === null ? 0.5 : Number(winner === 'black');
  for (let index = length - 1; index >= 0; index--) {
    const score = scores?.[index] ?? null;
    if (score !== null)
      later =
        HINDSIGHT * later +
        (1 - HINDSIGHT) * winProbability(index % 2 === 0 ? score : -score, POINTS_PER_LOGIT);
    targets[index] = later;
  }
  return targets;
}

/** The search settles the other positions without the weights. */
function isOpenQuestion(position: Position): boolean {
  const fives = position.count(Side.Black, Threat.Five) + position.count(Side.White, Threat.Five);
  return (
    fives === 0 &&
    pliesToPlainWin(position) === 0 &&
    pliesToWinByFours(position, new Budget({ nodes: 1000 })) === 0
  );
}

const tally = new Uint16Array(1 << 16);

function valueSample(position: Position, target: number): ValueSample {
  const countShapes = (side: Side): Uint16Array => {
    const seen: number[] = [];
    for (let cell = 0; cell < position.shapes.length; cell++) {
      const shapes = position.shapesAt(cell, side) && sortShapes(position.shapesAt(cell, side));
      if (shapes !== 0 && tally[shapes]++ === 0) seen.push(shapes);
    }
    const pairs = new Uint16Array(2 * seen.length);
    seen.forEach((shapes, index) => {
      pairs[2 * index] = shapes;
      pairs[2 * index + 1] = tally[shapes];
      tally[shapes] = 0;
    });
    return pairs;
  };
  return {
    own: countShapes(position.side),
    other: countShapes(otherSide(position.side)),
    situation: situationOf(position),
    target,
  };
}

function orderSample(position: Position, playedCell: number): OrderSample | null {
  const cells = list.subarray(0, listMoves(position, list, 0));
  const played = cells.indexOf(playedCell);
  if (played < 0 || cells.length < 2) return null;
  const [own, other] = [position.side, otherSide(position.side)];
  const pressure = pressureOn(position);
  const candidates = new Uint16Array(MOVE_FIELDS * cells.length);
  cells.forEach((cell, index) => {
    const at = MOVE_FIELDS * index;
    candidates[at] = sortShapes(position.shapesAt(cell, own));
    candidates[at + 1] = sortShapes(position.shapesAt(cell, other));
    candidates[at + 2] = threatOrderIndex(
      pressure,
      position.threatAt(cell, own),
      position.threatAt(cell, other),
    );
    candidates[at + 3] = NEARNESS[Layout.Cells + cell - position.lastMove(0)];
    candidates[at + 4] = NEARNESS[Layout.Cells + cell - position.lastMove(1)];
  });
  return { candidates, played };
}
