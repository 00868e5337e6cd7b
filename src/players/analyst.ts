/**
 * Runs an analysis and converts it to the API's terms: named points, and winning chances for Black.
 */
import { analyse, type Analysis } from '../engine/analysis';
import type { MoveList } from '../engine/engine';
import { cellOf, pointOf } from '../engine/position/geometry';
import { UNPROVED_MARGIN, winProbability } from '../engine/score';
import type { Game } from '../game/game';
import { type Color, colorAfter, COLORS } from '../rules/color';
import { PASS, type Point } from '../rules/point';
import type { RuleName } from '../rules/rule-set';
import { engineFor } from './engines';
import { moveListOf, nameCell } from './stones';

export interface AnalysisRequest {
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

export type AnalysisLimits = Pick<AnalysisRequest, 'lines' | 'timeMs'>;

export function positionAfter(
  game: Game,
  moveCount: number,
): Omit<AnalysisRequest, keyof AnalysisLimits> {
  const { rules, size } = game.settings;
  const moves = game.moves.slice(0, moveCount);
  return { rules, size, moves: moveListOf(moves), followsPass: moves.at(-1)?.point === PASS };
}

export interface AnalysedLine extends Point {
  readonly point: string;
  readonly winProbability: number;
  readonly variation: readonly string[];
}

export interface AnalysisResult {
  readonly lines: readonly AnalysedLine[];
  readonly forcedWin: { readonly color: Color; readonly line: readonly string[] } | null;
  readonly depth: number;
  readonly nodes: number;
}

export function analysePosition(
  request: AnalysisRequest,
  isCancelled: () => boolean,
): AnalysisResult {
  const { rules, size, moves, timeMs } = request;
  const start = performance.now();
  const engine = engineFor(rules, size);
  engine.setUp(moves);
  const analysis = analyse(
    engine,
    {
      lines: request.lines,
      among: request.among?.map(cellOf),
      canDrawByPassing: request.followsPass,
    },
    (share) => ({ shouldStop: () => performance.now() - start >= share * timeMs || isCancelled() }),
  );
  return toAnalysisResult(analysis, moves, size);
}

/** Names the points of an analysis of the position after `moves`, and gives Black's chances. */
export function toAnalysisResult(
  { lines, forcedWin, depth, nodes }: Analysis,
  moves: MoveList,
  size: number,
): AnalysisResult {
  const name = (cell: number): string => nameCell(cell, size);
  const sign = colorAfter(moves.length) === 'black' ? 1 : -1;
  return {
    lines: lines.map(({ cell, score, variation }, index) => {
      const margin = forcedWin && (index === 0 || lines[0].score < 0) ? 0 : UNPROVED_MARGIN;
      const chance = Math.min(1 - margin, Math.max(margin, winProbability(sign * score)));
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
