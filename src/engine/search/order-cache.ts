import { pointsOf } from '../evaluate';
import { listMoves, orderMoves } from '../moves';
import { Layout } from '../position/geometry';
import type { Position } from '../position/position';

const SLOTS = 1 << 16;
const ROOM = 1 << 19;
/** A list starts with its position's hash, in two words, and its length. */
const HEADER = 3;

/** A move further below the best is never tried, even if all the others lose. */
const WIDEST_GAP = 2000;

const CELL_INDEX_BITS = 11;

/** A move and its order share one integer, so that comparing moves compares their orders. */
export const packMove = (cell: number, order: number): number => (order << CELL_INDEX_BITS) | cell;
export const cellOfPacked = (move: number): number => move & ((1 << CELL_INDEX_BITS) - 1);
export const orderOfPacked = (move: number): number => move >> CELL_INDEX_BITS;

/**
 * The moves of recent positions, with the network's order for each. Ordering is the dearest part of
 * a node, and each deeper search needs it again for the nodes of the one before.
 *
 * The order depends a little on the last two moves, but a position that is reached by another line
 * keeps the order of the first.
 */
export class OrderCache {
  /** The lists follow one another, and start again at the front when the room is used up. */
  readonly lists = new Int32Array(ROOM);
  private readonly starts = new Int32Array(SLOTS);
  private free = 0;

  /** Where in `lists` the position's moves start. The best move's order is 0. */
  find(position: Position): number {
    const { lists, starts } = this;
    const slot = position.hashLow & (SLOTS - 1);
    const start = starts[slot];
    const isKnown =
      start !== 0 &&
      lists[start - 3] === position.hashLow &&
      lists[start - 2] === position.hashHigh;
    return isKnown ? start : (starts[slot] = this.add(position));
  }

  endOf(start: number): number {
    return start + this.lists[start - 1];
  }

  clear(): void {
    this.starts.fill(0);
    this.free = 0;
  }

  private add(position: Position): number {
    const { lists } = this;
    const { moves, network } = position;
    const { logits } = network;
    // A list is written from its header on, so one whose header is whole has not been overwritten.
    const start = (this.free + HEADER + Layout.Cells > ROOM ? 0 : this.free) + HEADER;
    const count = listMoves(position);
    const best = orderMoves(position, count);
    let end = start;
    for (let index = 0; index < count; index++) {
      const order = pointsOf(logits[index] - best);
      if (order >= -WIDEST_GAP) lists[end++] = packMove(moves[index], order);
    }
    lists[start - 3] = position.hashLow;
    lists[start - 2] = position.hashHigh;
    lists[start - 1] = end - start;
    this.free = end;
    return start;
  }
}
