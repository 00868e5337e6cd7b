/**
 * The network misjudges a local fight in much the same way in every position that contains it. So
 * the search remembers how far its results were from the evaluation, and corrects later evaluations
 * of positions that look alike. Chess engines call this correction history.
 */
import type { Position } from '../position/position';
import type { Tuning } from './tuning';

const SLOTS = 1 << 15;

/** Positions look alike if the mover has the same fours, or if their last move or last two are the same. */
const byFours = (position: Position): number =>
  slotOf(0, position.fourHashes[position.side], position);
const byLastMove = (position: Position): number => slotOf(1, position.lastMove(0), position);
/** The factors only scatter the slots. */
const byLastTwo = (position: Position): number =>
  slotOf(2, 1237 * position.lastMove(0) + 13 * position.lastMove(1), position);
const slotOf = (table: number, key: number, { side }: Position): number =>
  table * SLOTS + (((key << 1) | side) & (SLOTS - 1));

/** A larger error comes from a tactic, which says little about other positions. */
const LARGEST_ERROR = 300;
/** The most that one search counts for in an average, in 256ths. */
const FASTEST_RATE = 64;

export class Corrections {
  /** Running averages, in sixteenths of a point. */
  private readonly errors = new Int16Array(3 * SLOTS);

  constructor(private readonly tuning: Tuning) {}

  /** The points to add to the position's evaluation. */
  of(position: Position): number {
    const { errors, tuning } = this;
    const sum =
      errors[byFours(position)] * tuning.foursCorrection +
      errors[byLastMove(position)] * tuning.lastMoveCorrection +
      errors[byLastTwo(position)] * tuning.lastTwoCorrection;
    return sum >> 8;
  }

  /** `error` is a search's score less the uncorrected evaluation. A deeper search counts for more. */
  learn(position: Position, error: number, depth: number): void {
    const target = 16 * Math.max(-LARGEST_ERROR, Math.min(LARGEST_ERROR, error));
    const rate = Math.min(FASTEST_RATE, (depth * this.tuning.correctionRate) >> 4);
    this.approach(byFours(position), target, rate);
    this.approach(byLastMove(position), target, rate);
    this.approach(byLastTwo(position), target, rate);
  }

  clear(): void {
    this.errors.fill(0);
  }

  private approach(slot: number, target: number, rate: number): void {
    this.errors[slot] += ((target - this.errors[slot]) * rate) >> 8;
  }
}
