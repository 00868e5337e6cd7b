/** Weights under training, in logits, moved by Adam. */
import { unpackShapes } from '../../src/engine/position/threats';
import { cellFeatures } from '../../src/engine/weights/features';

export class Parameters {
  readonly values: Float64Array;
  readonly gradient: Float64Array;
  private readonly mean: Float64Array;
  private readonly spread: Float64Array;
  private readonly prior: Float64Array;
  private steps = 0;

  /** `pace` scales the steps, and `pull` draws weights with little evidence back to `start`. */
  constructor(
    start: ArrayLike<number>,
    private readonly pace: number,
    private readonly pull: number,
  ) {
    this.values = Float64Array.from(start);
    this.prior = Float64Array.from(start);
    this.gradient = new Float64Array(start.length);
    this.mean = new Float64Array(start.length);
    this.spread = new Float64Array(start.length);
  }

  step(rate: number, samples: number): void {
    const { values, gradient, mean, spread } = this;
    const size =
      (this.pace * rate * Math.sqrt(1 - 0.999 ** ++this.steps)) / (1 - 0.9 ** this.steps);
    for (let index = 0; index < values.length; index++) {
      const slope = gradient[index] / samples + this.pull * (values[index] - this.prior[index]);
      mean[index] += 0.1 * (slope - mean[index]);
      spread[index] += 0.001 * (slope * slope - spread[index]);
      values[index] -= (size * mean[index]) / (Math.sqrt(spread[index]) + 1e-7);
    }
    gradient.fill(0);
  }
}

/** Weights of cell features, read and corrected by a cell's sorted shapes. */
export class CellParameters extends Parameters {
  private readonly totals = new Float64Array(1 << 16).fill(NaN);
  private readonly slopes = new Float64Array(1 << 16);
  private readonly features = new Map<number, number[]>();
  private met: number[] = [];

  constructor(
    start: ArrayLike<number>,
    pace: number,
    pull: number,
    private readonly isRestricted: boolean,
  ) {
    super(start, pace, pull);
  }

  total(shapes: number): number {
    if (Number.isNaN(this.totals[shapes])) {
      this.totals[shapes] = this.featuresOf(shapes).reduce(
        (sum, feature) => sum + this.values[feature],
        0,
      );
      this.met.push(shapes);
    }
    return this.totals[shapes];
  }

  addSlope(shapes: number, slope: number): void {
    this.slopes[shapes] += slope;
  }

  override step(rate: number, samples: number): void {
    for (const shapes of this.met) {
      for (const feature of this.featuresOf(shapes)) this.gradient[feature] += this.slopes[shapes];
      this.slopes[shapes] = 0;
      this.totals[shapes] = NaN;
    }
    this.met = [];
    super.step(rate, samples);
  }

  private featuresOf(shapes: number): number[] {
    const features =
      this.features.get(shapes) ?? cellFeatures(unpackShapes(shapes), this.isRestricted);
    this.features.set(shapes, features);
    return features;
  }
}
