import type { Position } from '../position/position';
import { Score } from '../score';

/** Whether a stored score is an upper bound on the true score, a lower bound, or exact. */
export const enum Bound {
  None = 0,
  AtMost = 1,
  AtLeast = 2,
  Exact = AtMost | AtLeast,
}

const ENTRIES = 1 << 20;

/**
 * The transposition table. An entry is two 32-bit words: 24 bits of the hash with the depth, and
 * then the score, the move and the bound. `probe` returns the slot to pass to the other getters.
 */
export class Transpositions {
  private readonly words = new Int32Array(2 * ENTRIES);

  clear(): void {
    this.words.fill(0);
  }

  /** The position's slot, or -1. */
  probe(position: Position): number {
    const slot = 2 * (position.hashLow & (ENTRIES - 1));
    return (this.words[slot] ^ position.hashHigh) >> 8 === 0 && this.words[slot + 1] !== 0
      ? slot
      : -1;
  }

  depth(slot: number): number {
    return (this.words[slot] & 255) << 1;
  }

  move(slot: number): number {
    return (this.words[slot + 1] >> 2) & 0x7ff;
  }

  bound(slot: number): Bound {
    return this.words[slot + 1] & 3;
  }

  score(slot: number, ply: number): number {
    return shiftDecided(this.words[slot + 1] >> 16, -ply);
  }

  store(
    position: Position,
    ply: number,
    depth: number,
    score: number,
    bound: Bound,
    move: number,
  ): void {
    const slot = 2 * (position.hashLow & (ENTRIES - 1));
    this.words[slot] = (position.hashHigh & ~255) | Math.min(255, depth >> 1);
    this.words[slot + 1] = (shiftDecided(score, ply) << 16) | (move << 2) | bound;
  }
}

/**
 * The search counts a win's distance from the root, but the table counts it from the stored
 * position, which can be reached at any ply. This converts between the two.
 */
function shiftDecided(score: number, plies: number): number {
  if (score > Score.Decided) return score + plies;
  return score < -Score.Decided ? score - plies : score;
}
