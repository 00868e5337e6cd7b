/** A position's best lines, and a proof where one side can force a win. */
import { Budget, type Limits } from './budget';
import type { Engine } from './engine';
import { otherSide, type Side } from './position/geometry';
import { Score } from './score';
import { type SearchOptions, type SearchResult, winningLine } from './search/root';
import { Solver } from './solver';

export interface ForcedWin {
  readonly side: Side;
  /**
   * The winning line: both sides' moves, starting with the side to move and ending with the five.
   */
  readonly cells: readonly number[];
}

export interface Analysis extends SearchResult {
  readonly forcedWin: ForcedWin | null;
}

/** Returns limits that stop a search once `share` (0 to 1) of the analysis's total time is used. */
export type LimitsForShare = (share: number) => Limits;

/**
 * The shares of the total time by which the search for a win by fours, and then the main search,
 * must end. The first nearly always ends at once, which leaves its time to the later stages.
 */
const FOURS_SHARE = 0.5;
const SEARCH_SHARE = 0.75;
/** The search of fours gets this many nodes however short the time. */
const LEAST_FOURS_NODES = 20_000;
/**
 * The node limit for proving a win when the main search rates the position as bad for the mover.
 */
const UNLIKELY_WIN_NODES = 2000;

export interface AnalysisOptions extends Pick<SearchOptions, 'among'> {
  readonly lines: number;
  /** The last move was a pass, so the side to move cannot lose by force. */
  readonly canDrawByPassing: boolean;
}

export function analyse(
  engine: Engine,
  { lines: lineCount, among, canDrawByPassing }: AnalysisOptions,
  limitsFor: LimitsForShare,
): Analysis {
  const { position } = engine;
  const fours = engine.fours.solve({
    ...limitsFor(FOURS_SHARE),
    leastNodes: LEAST_FOURS_NODES,
    among,
  });
  const found =
    fours.line && lineCount === 1
      ? { lines: [], depth: fours.line.length, nodes: 1 }
      : engine.search({ ...limitsFor(SEARCH_SHARE), lines: lineCount, among });
  let nodes = fours.nodes + found.nodes;
  const prove = (goal: 'proveWin' | 'proveLoss', maxNodes = Infinity): number[] | null => {
    const limits = limitsFor(1);
    const budget = new Budget({ ...limits, nodes: Math.min(maxNodes, limits.nodes ?? Infinity) });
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
