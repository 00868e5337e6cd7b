/** A position's best lines, and a proof where one side can force a win. */
import { Budget, type Limits } from './budget';
import type { Engine } from './engine';
import { otherSide, type Side } from './position/geometry';
import { Score } from './score';
import type { Line, SearchOptions, SearchResult } from './search/root';
import { Solver } from './solver';

export interface ForcedWin {
  readonly side: Side;
  /** From the side to move until the five. */
  readonly cells: readonly number[];
}

export interface Analysis extends SearchResult {
  readonly forcedWin: ForcedWin | null;
}

/** Gives the limits that hold until `share` of the whole allowance is used. */
export type Allowance = (share: number) => Limits;

const SEARCH_SHARE = 0.75;

export interface Request extends Pick<SearchOptions, 'among'> {
  readonly lines: number;
  /** The last move was a pass, so the side to move cannot lose by force. */
  readonly canDrawByPassing: boolean;
}

export function analyse(
  engine: Engine,
  { lines: lineCount, among, canDrawByPassing }: Request,
  allowance: Allowance,
): Analysis {
  const { position } = engine;
  const found = engine.search({ ...allowance(SEARCH_SHARE), lines: lineCount, among });
  const best = found.lines.at(0);
  const seemsLost = !best || best.score < 0;

  const budget = new Budget(allowance(1));
  const solver = new Solver(position, engine.table, budget);
  const cells = seemsLost ? !canDrawByPassing && solver.proveLoss() : solver.proveWin();
  const nodes = found.nodes + budget.nodes;
  const isBarred = cells && !seemsLost && among?.includes(cells[0]) === false;
  if (!cells || isBarred) return { ...found, nodes, forcedWin: null };
  if (seemsLost) {
    const lines = found.lines.map((line) => ({
      ...line,
      score: Math.min(line.score, -Score.Decided - 1),
    }));
    return {
      lines,
      depth: found.depth,
      nodes,
      forcedWin: { side: otherSide(position.side), cells },
    };
  }
  const winning: Line = { cell: cells[0], score: Score.Win - cells.length, variation: cells };
  const lines = [winning, ...found.lines.filter(({ cell }) => cell !== winning.cell)].slice(
    0,
    lineCount,
  );
  return { lines, depth: found.depth, nodes, forcedWin: { side: position.side, cells } };
}
