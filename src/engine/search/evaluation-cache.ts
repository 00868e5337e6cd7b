import { evaluate } from '../evaluate';
import type { Position } from '../position/position';

const ENTRIES = 1 << 16;

/**
 * Each deeper search meets the positions of the one before, so nearly half of all evaluations are
 * repeats. An entry is 17 bits of the hash, a set bit, and then the evaluation in 14.
 */
export class EvaluationCache {
  private readonly entries = new Int32Array(ENTRIES);

  evaluate(position: Position): number {
    const slot = position.hashLow & (ENTRIES - 1);
    // The set bit tells an entry from an empty slot.
    const key = (position.hashHigh >> 14) | 1;
    if (this.entries[slot] >> 14 === key) return (this.entries[slot] << 18) >> 18;
    const evaluation = evaluate(position);
    this.entries[slot] = (key << 14) | (evaluation & 0x3fff);
    return evaluation;
  }

  clear(): void {
    this.entries.fill(0);
  }
}
