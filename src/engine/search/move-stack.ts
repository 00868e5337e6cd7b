/** The move lists of all the nodes on the current line, each handed out best first. */
import { Layout } from '../position/geometry';
import type { Position } from '../position/position';
import { History } from './history';
import { cellOfPacked, OrderCache, orderOfPacked, packMove } from './order-cache';
import type { Tuning } from './tuning';

export const MAX_PLY = 120;

export class MoveStack {
  /**
   * Each ply has space for two lists: the normal one, and one for the singular-extension search
   * that leaves out the table's move.
   */
  private readonly moves = new Int32Array(2 * (MAX_PLY + 1) * Layout.Cells);
  private readonly cache = new OrderCache();
  private readonly history: History;

  constructor(tuning: Tuning) {
    this.history = new History(tuning);
  }

  /** Lists the moves from `start` on, without `skipped`, and returns the index after the last. */
  fill(position: Position, start: number, skipped: number): number {
    const { moves, history, cache } = this;
    const first = cache.find(position);
    const last = cache.endOf(first);
    let end = start;
    for (let index = first; index < last; index++) {
      const move = cache.lists[index];
      const cell = cellOfPacked(move);
      if (cell !== skipped)
        moves[end++] = packMove(cell, orderOfPacked(move) + history.bonusOf(position, cell));
    }
    return end;
  }

  /**
   * Swaps the best remaining move to `index`, and returns it packed. This is faster than sorting,
   * because most nodes stop after a few moves.
   */
  takeBest(index: number, end: number): number {
    const { moves } = this;
    let best = moves[index];
    let bestIndex = index;
    for (let other = index + 1; other < end; other++) {
      if (moves[other] <= best) continue;
      best = moves[other];
      bestIndex = other;
    }
    moves[bestIndex] = moves[index];
    moves[index] = best;
    return best;
  }

  /** `refutation` caused a cutoff, after the moves from `start` to `end` had not. */
  noteCutoff(
    position: Position,
    refutation: number,
    start: number,
    end: number,
    depth: number,
  ): void {
    this.history.note(position, refutation, depth, 1);
    for (let index = start; index < end; index++)
      this.history.note(position, cellOfPacked(this.moves[index]), depth, -1);
  }

  forget(): void {
    this.history.clear();
    this.cache.clear();
  }
}
