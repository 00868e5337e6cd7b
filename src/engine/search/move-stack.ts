/** The move lists of all the nodes on the current line, each handed out best first. */
import { listMoves, orderMoves } from '../moves';
import { Layout } from '../position/geometry';
import type { Position } from '../position/position';
import type { Pressure } from '../weights/features';
import type { Tuning } from './tuning';

export const MAX_PLY = 120;
const HISTORY_LIMIT = 4096;

export class MoveStack {
  /** A ply can hold two lists: its own, and that of a search which leaves one move out. */
  readonly cells = new Int32Array(2 * (MAX_PLY + 1) * Layout.Cells);
  readonly orders = new Int32Array(this.cells.length);
  /** At `2 * cell + side`: how often the move has refuted lately. */
  private readonly history = new Int32Array(2 * Layout.Cells);

  constructor(private readonly tuning: Tuning) {}

  /** Lists the moves from `start` on, without `skipped` and those more than `gap` below the best. */
  fill(
    position: Position,
    pressure: Pressure,
    start: number,
    skipped: number,
    gap: number,
  ): number {
    const { cells, orders, history } = this;
    const { historyWeight } = this.tuning;
    const { side } = position;
    const listed = listMoves(position, cells, start);
    orderMoves(position, pressure, cells, orders, start, listed);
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

  /** Brings the best of the moves from `index` on to `index`. Most nodes never need the rest sorted. */
  bringBest(index: number, end: number): void {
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

  /** Praises the move that refuted, and blames those from `start` to `end` that failed before it. */
  learn(position: Position, refutation: number, start: number, end: number, depth: number): void {
    const change = Math.min(1024, 8 * depth);
    this.nudge(2 * refutation + position.side, change);
    for (let index = start; index < end; index++)
      this.nudge(2 * this.cells[index] + position.side, -change);
  }

  forget(): void {
    this.history.fill(0);
  }

  private nudge(index: number, change: number): void {
    this.history[index] +=
      change - (((this.history[index] * Math.abs(change)) / HISTORY_LIMIT) | 0);
  }
}
