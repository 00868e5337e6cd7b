/** The search's static evaluation: the network's value, steadied by the line that led to it and by past results. */
import type { Position } from '../position/position';
import { Score } from '../score';
import { Corrections } from './corrections';
import { EvaluationCache } from './evaluation-cache';
import { MAX_PLY } from './move-stack';
import { Bound } from './transpositions';
import type { Tuning } from './tuning';

export class Evaluator {
  private readonly cache = new EvaluationCache();
  private readonly corrections: Corrections;
  /** The network's value at each ply of the current line, or `Score.Infinite` where it was not asked. */
  private readonly values = new Int32Array(MAX_PLY + 1).fill(Score.Infinite);

  constructor(
    private readonly position: Position,
    private readonly tuning: Tuning,
  ) {
    this.corrections = new Corrections(tuning);
  }

  evaluate(ply: number): number {
    this.values[ply] = this.cache.evaluate(this.position);
    return this.smoothed(ply) + this.corrections.of(this.position);
  }

  /** Says that the node at `ply` is played through without an evaluation, as when a four is blocked. */
  skip(ply: number): void {
    this.values[ply] = Score.Infinite;
  }

  /** Learns from the search of an evaluated node, unless its score is a bound that the evaluation meets already. */
  learn(ply: number, depth: number, score: number, bound: Bound): void {
    const { corrections, position } = this;
    const error = score - this.smoothed(ply);
    if (bound & (error > corrections.of(position) ? Bound.AtLeast : Bound.AtMost))
      corrections.learn(position, error, depth);
  }

  forget(): void {
    this.cache.clear();
    this.corrections.clear();
  }

  /** Blends the value with that of the previous ply, because on its own it swings too much with each move. */
  private smoothed(ply: number): number {
    const own = this.values[ply];
    const before = this.values[ply - 1];
    return before === Score.Infinite ? own : own - (((own + before) * this.tuning.steadiness) >> 4);
  }
}
