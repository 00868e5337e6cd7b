import type { Position } from '../position/position';

const SLOTS = 1 << 18;

const enum Word {
  HashLow,
  HashHigh,
  Generation,
  Allowance,
  Count,
}

/** The transposition table of the search of fours: positions in which it found no win. */
export class FailureTable {
  private readonly words = new Int32Array(SLOTS * Word.Count);
  /** Entries of earlier generations count as empty, so clearing takes no time. */
  private generation = 1;

  clear(): void {
    this.generation = (this.generation + 1) | 0;
  }

  /**
   * Returns the cost allowance with which the search found no win in this position, or -1 if it has
   * no entry.
   */
  allowanceAt(position: Position): number {
    const { words } = this;
    const slot = slotOf(position);
    return words[slot + Word.Generation] === this.generation &&
      words[slot + Word.HashLow] === position.hashLow &&
      words[slot + Word.HashHigh] === position.hashHigh
      ? words[slot + Word.Allowance]
      : -1;
  }

  store(position: Position, allowance: number): void {
    const { words } = this;
    const slot = slotOf(position);
    words[slot + Word.HashLow] = position.hashLow;
    words[slot + Word.HashHigh] = position.hashHigh;
    words[slot + Word.Generation] = this.generation;
    words[slot + Word.Allowance] = allowance;
  }
}

const slotOf = (position: Position): number => (position.hashLow & (SLOTS - 1)) * Word.Count;
