/** The move lists of all the nodes on the current line, each handed out best first. */
import { listMoves, orderMoves } from '../moves';
import { Layout } from '../position/geometry';
import type { Position } from '../position/position';
import type { Tuning } from './tuning';

export const MAX_PLY = 120;
const HISTORY_LIMIT = 4096;

export class MoveStack {
  /**
   * Each ply has space for two lists: the normal one, and one for the singular-extension search
   * that leaves out the table's move.
   */
  readonly cells = new Int32Array(2 * (MAX_PLY + 1) * Layout.Cells);
  readonly orders = new Int32Array(this.cells.length);
  /**
   * The history heuristic, indexed by `2 * cell + side`: higher for moves that recently caused a
   * cutoff.
   */
  private readonly history = new Int32Array(2 * Layout.Cells);

  constructor(private readonly tuning: Tuning) {}

  /** Lists the moves from `start` on, without `skipped` and those more than `gap` below the best. */
  fill(position: Position, start: number, skipped: number, gap: number): number {
    const { cells, orders, history } = this;
    const { historyWeight } = this.tuning;
    const { side } = position;
    const listed = listMoves(position, cells, start);
    orderMoves(position, cells, orders, start, listed);
    let best = -(1 << 20);
    for (let index = start; index < listed; index++) best = Math.max(best, orders[index]);
    let end = start;
    for (let index = start; index < listed; index++) {
      const cell = cells[index];
      if (orders[index] < best - gap || cell === skipped) continue;
      cells[end] = cell;
      orders[end++] = orders[index] - best + ((history[2 * cell + side] * historyWeight) >> 8);
    }
    return end;
  }

  /**
   * Swaps the best remaining move to `index`. This is faster than sorting, because most nodes stop
   * after a few moves.
   */
  swapBestTo(index: number, end: number): void {
    const { cells, orders } = this;
    let best = index;
    for (let other = index + 1; other < end; other++)
      if (orders[other] > orders[best]) best = other;
    const cell = cells[best];
    const order = orders[best];
    cells[best] = cells[index];
    orders[best] = orders[index];
    cells[index] = cell;
    orders[index] = order;
  }

  /**
   * Raises the history score of the move that caused a cutoff, and lowers it for the moves from
   * `start` to `end` that were tried first and did not.
   */
  updateHistory(
    position: Position,
    refutation: number,
    start: number,
    end: number,
    depth: number,
  ): void {
    const change = Math.min(1024, 8 * depth);
    this.adjustHistory(2 * refutation + position.side, change);
    for (let index = start; index < end; index++)
      this.adjustHistory(2 * this.cells[index] + position.side, -change);
  }

  forget(): void {
    this.history.fill(0);
  }

  private adjustHistory(index: number, change: number): void {
    this.history[index] +=
      change - (((this.history[index] * Math.abs(change)) / HISTORY_LIMIT) | 0);
  }
}
