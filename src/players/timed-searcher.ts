/**
 * Runs the engine at one playing level, with one time limit shared by all the searches for a
 * decision.
 */
import type { Engine, MoveList } from '../engine/engine';
import { rankByOrder } from '../engine/moves';
import { findFour } from '../engine/position/forcing';
import { Layout, otherSide, pointOf } from '../engine/position/geometry';
import { Threat } from '../engine/position/threats';
import { gumbel, type Random } from '../engine/random';
import {
  type SearchOptions,
  type SearchResult,
  sensibleCells,
  winningLine,
} from '../engine/search/root';
import type { Point } from '../rules/point';
import { type Level, TOP_LEVEL } from './levels';

/** Even full strength varies its first moves, by this many points, so that games differ. */
const OPENING_NOISE = 10;
const OPENING_MOVES = 4;

/**
 * The top level first looks for a win by fours. That search gets at most this share of the time,
 * but always at least `LEAST_FOURS_NODES` nodes.
 */
const FOURS_SHARE = 0.3;
const LEAST_FOURS_NODES = 2000;

/**
 * The share of the time after which no deeper search is started, because it would probably not
 * finish. The share shrinks while the best move stays the same.
 */
const latestShareToDeepen = (stableDepths: number): number =>
  Math.max(0.35, 0.8 - 0.08 * stableDepths);

export class TimedSearcher {
  private readonly deadline: number;

  constructor(
    readonly engine: Engine,
    private readonly level: Level,
    timeMs: number,
    readonly random: Random,
    private readonly isCancelled: () => boolean = () => false,
  ) {
    this.deadline = performance.now() + timeMs;
  }

  /** Searches the position after `moves`, in `share` of the time that is left. */
  search(moves: MoveList, share: number, options: SearchOptions = {}): SearchResult {
    const { depth, nodes } = this.level;
    const start = performance.now();
    const timeMs = (this.deadline - start) * share;
    this.engine.setUp(moves);
    if (this.level.level === TOP_LEVEL.level && (options.lines ?? 1) === 1) {
      const { line, nodes: used } = this.engine.fours.solve({
        among: options.among,
        leastNodes: LEAST_FOURS_NODES,
        shouldStop: () => performance.now() - start >= FOURS_SHARE * timeMs || this.isCancelled(),
      });
      if (line) return { lines: [winningLine(line)], depth: line.length, nodes: used };
    }
    return this.engine.search({
      depth: depth === undefined ? undefined : Math.max(1, depth),
      nodes,
      shouldStop: () => performance.now() - start >= timeMs || this.isCancelled(),
      isEnough: (stableDepths) =>
        performance.now() - start >= timeMs * latestShareToDeepen(stableDepths),
      ...options,
    });
  }

  /** How good the position after `moves` is for the side to move, in points. */
  score(moves: MoveList, share: number): number {
    return this.search(moves, share).lines.at(0)?.score ?? 0;
  }

  /** The move to play, or null if no point is legal. */
  move(moves: MoveList, share = 1): Point | null {
    const { engine, level, random } = this;
    const noise = Math.max(level.noise, moves.length < OPENING_MOVES ? OPENING_NOISE : 0);
    const bias = (): number => noise * gumbel(random);
    engine.setUp(moves);
    const cells = sensibleCells(engine.position);
    const cell =
      level.depth === 0 || cells.length < 2
        ? this.chooseWithoutSearch(cells, bias)
        : this.search(moves, share, { bias }).lines[0].cell;
    return cell === Layout.NoCell ? null : pointOf(cell);
  }

  private chooseWithoutSearch(cells: readonly number[], bias: () => number): number {
    const { position } = this.engine;
    const isForced = position.count(otherSide(position.side), Threat.Five) > 0;
    const win =
      findFour(position, position.side, Threat.Five) ||
      (!isForced && findFour(position, position.side, Threat.OpenFour));
    const drawn = rankByOrder(position, cells).map(({ cell, gap }) => ({
      cell,
      gap: gap - bias(),
    }));
    return win || (drawn.sort((a, b) => a.gap - b.gap).at(0)?.cell ?? Layout.NoCell);
  }
}
