/** The history heuristic: moves that recently caused a cutoff are tried sooner. */
import { Layout } from '../position/geometry';
import type { Position } from '../position/position';
import type { Tuning } from './tuning';

const LIMIT = 4096;
/** Replies share their slots now and then, which costs less than a table for every pair of cells. */
const REPLY_SLOTS = 1 << 16;

/** How much a score changes for each eighth of a ply that was searched, and at most. */
const MOVE_CHANGE = { perDepth: 8, most: 1024 };
const REPLY_CHANGE = { perDepth: 24, most: 1500 };

const moveSlot = (position: Position, cell: number): number => 2 * cell + position.side;
/** The factors only scatter the slots. */
const replySlot = (position: Position, cell: number): number =>
  (1237 * position.lastMove(0) + 600 * position.side + cell) & (REPLY_SLOTS - 1);

export class History {
  private readonly moves = new Int16Array(2 * Layout.Cells);
  /** The same, but only as an answer to the opponent's last move. Each is seen less often, so it changes faster. */
  private readonly replies = new Int16Array(REPLY_SLOTS);

  constructor(private readonly tuning: Tuning) {}

  /** The points to add to the cell's order. */
  bonusOf(position: Position, cell: number): number {
    const { historyWeight, replyWeight } = this.tuning;
    const asMove = this.moves[moveSlot(position, cell)] * historyWeight;
    return (asMove + this.replies[replySlot(position, cell)] * replyWeight) >> 8;
  }

  /** `sign` is 1 for a move that caused a cutoff, and -1 for one that was tried first and did not. */
  note(position: Position, cell: number, depth: number, sign: 1 | -1): void {
    const asMove = Math.min(MOVE_CHANGE.most, MOVE_CHANGE.perDepth * depth);
    const asReply = Math.min(REPLY_CHANGE.most, REPLY_CHANGE.perDepth * depth);
    adjust(this.moves, moveSlot(position, cell), sign * asMove);
    adjust(this.replies, replySlot(position, cell), sign * asReply);
  }

  clear(): void {
    this.moves.fill(0);
    this.replies.fill(0);
  }
}

/** The nearer a score is to the limit, the less it grows. */
function adjust(scores: Int16Array, slot: number, change: number): void {
  scores[slot] += change - (((scores[slot] * Math.abs(change)) / LIMIT) | 0);
}
