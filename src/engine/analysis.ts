/** A position's best lines, and a proof where one side can force a win. */
import { Budget, type Limits } from './budget';
import type { Engine } from './engine';
import { otherSide, type Side } from './position/geometry';
import { Score } from './score';
import { type SearchOptions, type SearchResult, winningLine } from './search/root';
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

/** Where each stage must end. The search of fours nearly always ends at once, and leaves its time to the rest. */
const FOURS_SHARE = 0.5;
const SEARCH_SHARE = 0.75;
/** The search of fours gets this many nodes however short the time. */
const LEAST_FOURS_NODES = 20_000;
/** For seeking a win by threats in a position that the search dislikes. */
const UNLIKELY_WIN_NODES = 2000;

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
  const fours = engine.fours.solve({
    ...allowance(FOURS_SHARE),
    leastNodes: LEAST_FOURS_NODES,
    among,
  });
  const found =
    fours.line && lineCount === 1
      ? { lines: [], depth: fours.line.length, nodes: 1 }
      : engine.search({ ...allowance(SEARCH_SHARE), lines: lineCount, among });
  let nodes = fours.nodes + found.nodes;
  const prove = (goal: 'proveWin' | 'proveLoss', mostNodes = Infinity): number[] | null => {
    const limits = allowance(1);
    const budget = new Budget({ ...limits, nodes: Math.min(mostNodes, limits.nodes ?? Infinity) });
    const cells = new Solver(position, engine.table, budget)[goal]();
    nodes += budget.nodes;
    return cells;
  };

  const best = found.lines.at(0);
  const seemsLost = !best || best.score < 0;
  const win = fours.line ?? prove('proveWin', seemsLost ? UNLIKELY_WIN_NODES : Infinity);
  if (win && (!among || among.includes(win[0]))) {
    const others = found.lines.filter(({ cell }) => cell !== win[0]);
    const lines = [winningLine(win), ...others].slice(0, lineCount);
    return { lines, depth: found.depth, nodes, forcedWin: { side: position.side, cells: win } };
  }
  const loss = !win && seemsLost && !canDrawByPassing && prove('proveLoss');
  if (!loss) return { ...found, nodes, forcedWin: null };
  const lines = found.lines.map((line) => ({
    ...line,
    score: Math.min(line.score, -Score.Decided - 1),
  }));
  const forcedWin = { side: otherSide(position.side), cells: loss };
  return { lines, depth: found.depth, nodes, forcedWin };
}
