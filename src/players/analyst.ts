/** Analysis in the terms of the API: points by name, and chances from Black's side. */
import { analyse, type Analysis } from '../engine/analysis';
import type { MoveList } from '../engine/engine';
import { cellOf, pointOf } from '../engine/position/geometry';
import { winProbability } from '../engine/score';
import type { Game } from '../game/game';
import { type Color, colorAfter, COLORS } from '../rules/color';
import { PASS, type Point } from '../rules/point';
import type { RuleName } from '../rules/rule-set';
import { engineFor } from './engines';
import { moveListOf, nameCell } from './stones';

export interface Question {
  readonly rules: RuleName;
  readonly size: number;
  readonly moves: MoveList;
  /** Whether the last move was a pass, so that another would draw. */
  readonly followsPass: boolean;
  /** The points to choose from, where an opening protocol limits them. */
  readonly among?: readonly Point[];
  readonly lines: number;
  readonly timeMs: number;
}

export type Effort = Pick<Question, 'lines' | 'timeMs'>;

export function positionAfter(game: Game, moveCount: number): Omit<Question, keyof Effort> {
  const { rules, size } = game.settings;
  const moves = game.moves.slice(0, moveCount);
  return { rules, size, moves: moveListOf(moves), followsPass: moves.at(-1)?.point === PASS };
}

export interface AnalysedLine extends Point {
  readonly point: string;
  readonly winProbability: number;
  readonly variation: readonly string[];
}

export interface Answer {
  readonly lines: readonly AnalysedLine[];
  readonly forcedWin: { readonly color: Color; readonly line: readonly string[] } | null;
  readonly depth: number;
  readonly nodes: number;
}

/** Only a proof gives certainty. */
const DOUBT = 0.001;

export function answer(question: Question, isCancelled: () => boolean): Answer {
  const { rules, size, moves, timeMs } = question;
  const start = performance.now();
  const engine = engineFor(rules, size);
  engine.setUp(moves);
  const analysis = analyse(
    engine,
    {
      lines: question.lines,
      among: question.among?.map(cellOf),
      canDrawByPassing: question.followsPass,
    },
    (share) => ({ shouldStop: () => performance.now() - start >= share * timeMs || isCancelled() }),
  );
  return describe(analysis, moves, size);
}

/** Names the points of an analysis of the position after `moves`, and gives Black's chances. */
export function describe(
  { lines, forcedWin, depth, nodes }: Analysis,
  moves: MoveList,
  size: number,
): Answer {
  const name = (cell: number): string => nameCell(cell, size);
  const sign = colorAfter(moves.length) === 'black' ? 1 : -1;
  return {
    lines: lines.map(({ cell, score, variation }, index) => {
      const doubt = forcedWin && (index === 0 || lines[0].score < 0) ? 0 : DOUBT;
      const chance = Math.min(1 - doubt, Math.max(doubt, winProbability(sign * score)));
      return {
        point: name(cell),
        ...pointOf(cell),
        winProbability: Number(chance.toFixed(3)),
        variation: variation.map(name),
      };
    }),
    forcedWin: forcedWin && { color: COLORS[forcedWin.side], line: forcedWin.cells.map(name) },
    depth,
    nodes,
  };
}
