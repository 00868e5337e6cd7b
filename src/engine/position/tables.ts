/**
 * Lookup tables precomputed from a rule set's weights, so that the search evaluates a cell's four
 * shapes with one read.
 */
import { RULE_SETS, type RuleName } from '../../rules/rule-set';
import { cellFeatures, type Weights } from '../weights/features';
import { otherSide, Side } from './geometry';
import { Shape, ShapeTable } from './shapes';
import { mayBeFoul, threatOf, unpackShapes } from './threats';

/** For Black to move, and for White to move. */
export type WeightsBySide = readonly [Weights, Weights];

const VALUE_LIMIT = 2 ** 13 - 1;

export class Tables {
  readonly shapes: ShapeTable;
  readonly hasFouls: boolean;
  /**
   * Indexed by `side << 16 | shapes`. From the highest bit down, an entry holds the cell's value
   * when that side is to move (14 bits), its value when the other side is (14 bits), and its
   * `Threat` (4 bits).
   */
  readonly traits = new Int32Array(2 << 16);
  /** Laid out like `traits`, with move-ordering scores in place of the two values. */
  readonly orders = new Int32Array(2 << 16);
  /**
   * Indexed by Black's four shapes: 1 if the cell could be forbidden, and so needs the full Renju
   * check.
   */
  readonly mayBeFoul = new Uint8Array(1 << 16);

  constructor(
    readonly rules: RuleName,
    readonly weights: WeightsBySide,
  ) {
    this.shapes = new ShapeTable(rules);
    this.hasFouls = RULE_SETS[rules].hasForbiddenPoints;
    // An entry does not depend on the order of its four shapes, so it is computed once and copied.
    // The sorted order has the lowest index, so it is always filled before its copies.
    for (let packed = 0; packed < 1 << 16; packed++) {
      const sorted = sortShapes(packed);
      if (sorted === packed) this.fill(packed);
      else this.copy(sorted, packed);
    }
  }

  private fill(packed: number): void {
    const shapes = unpackShapes(packed);
    if (shapes[0] === Shape.Count) return;
    this.mayBeFoul[packed] = Number(this.hasFouls && mayBeFoul(shapes));
    for (const side of [Side.Black, Side.White]) {
      const isRestricted = this.hasFouls && side === Side.Black;
      const features = cellFeatures(shapes, isRestricted);
      const threat = threatOf(shapes, isRestricted);
      const total = (weights: readonly number[]): number => {
        const sum = features.reduce((sum, feature) => sum + weights[feature], 0);
        return Math.max(-VALUE_LIMIT, Math.min(VALUE_LIMIT, Math.round(sum)));
      };
      const pack = (moving: readonly number[], waiting: readonly number[]): number =>
        (total(moving) << 18) | ((total(waiting) & 0x3fff) << 4) | threat;
      const [own, other] = [this.weights[side], this.weights[otherSide(side)]];
      this.traits[(side << 16) | packed] = pack(own.ownValue, other.otherValue);
      this.orders[(side << 16) | packed] = pack(own.ownOrder, other.otherOrder);
    }
  }

  private copy(from: number, to: number): void {
    this.mayBeFoul[to] = this.mayBeFoul[from];
    for (let side = 0; side < 2 << 16; side += 1 << 16) {
      this.traits[side | to] = this.traits[side | from];
      this.orders[side | to] = this.orders[side | from];
    }
  }
}

export const whileMoving = (entry: number): number => entry >> 18;
export const whileWaiting = (entry: number): number => (entry << 14) >> 18;

/** The same four shapes, with the strongest in the lowest bits. */
export function sortShapes(packed: number): number {
  const [a, b, c, d] = [packed & 15, (packed >> 4) & 15, (packed >> 8) & 15, packed >> 12];
  const strongest = Math.max(a, b, c, d);
  const weakest = Math.min(a, b, c, d);
  const second = Math.max(Math.min(Math.max(a, b), Math.max(c, d)), Math.min(a, b), Math.min(c, d));
  const third = a + b + c + d - strongest - weakest - second;
  return strongest | (second << 4) | (third << 8) | (weakest << 12);
}
