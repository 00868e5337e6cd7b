/**
 * What a stone would make on one line. The cells around it form a key, and a table gives the
 * key's shape for both colours. Shapes are derived from the rule set's own
 * win test: a four is one stone from a five, an open three one stone from an open four, and so on.
 */
import { BLACK, EMPTY, WHITE } from '../../rules/board';
import { RULE_SETS, type RuleName, type RuleSet } from '../../rules/rule-set';
import { otherSide, Side } from './geometry';

export const enum Shape {
  Dead,
  /** Renju's overline, or two fours in one line. */
  Foul,
  ClosedOne,
  OpenOne,
  ClosedTwo,
  OpenTwo,
  WideTwo,
  WidestTwo,
  ClosedThree,
  WideClosedThree,
  OpenThree,
  WideThree,
  Four,
  /** A four that no single stone stops. */
  OpenFour,
  Five,
  Count,
}

export class ShapeTable {
  /**
   * How many cells away a stone can affect a shape. It is one more for rules that look at the cells
   * bordering a five.
   */
  readonly reach: number;
  /** A cache of `shape(key, side) + 1`, in four bits for each side, with 0 for not yet computed. */
  private readonly derived: Uint8Array;
  private readonly rules: RuleSet;

  constructor(rules: RuleName) {
    this.rules = RULE_SETS[rules];
    this.reach = rules === 'freestyle' ? 4 : 5;
    this.derived = new Uint8Array(4 ** (2 * this.reach + 1));
  }

  /** The bit of a key for a stone of `side` at `offset` from the centre. An edge sets both sides' bits. */
  bitOf(side: Side, offset: number): number {
    return 1 << (2 * (this.reach + offset) + side);
  }

  /** Black's shape in the low four bits, White's in the high. */
  bothShapes(key: number): number {
    return this.shape(key, Side.Black) | (this.shape(key, Side.White) << 4);
  }

  shape(key: number, side: Side): Shape {
    const stored = (this.derived[key] >> (4 * side)) & 15;
    if (stored !== 0) return stored - 1;
    const shape = this.derive(key, side);
    this.derived[key] |= (shape + 1) << (4 * side);
    return shape;
  }

  private derive(key: number, side: Side): Shape {
    if (this.cellAt(key, 0) !== EMPTY) return Shape.Dead;
    const isRestricted = this.rules.hasForbiddenPoints && side === Side.Black;
    if (this.isFive(key, side)) return Shape.Five;
    const length = 1 + this.run(key, side, -1) + this.run(key, side, 1);
    if (length >= 5) return isRestricted ? Shape.Foul : Shape.Dead;

    const ways = new Array<number>(Shape.Count).fill(0);
    for (const next of this.withOneMore(key, side, 4, side)) ways[this.shape(next, side)]++;

    if (ways[Shape.Five] > 1 && isRestricted && length < 4) return Shape.Foul;
    if (ways[Shape.Five] > 0) return this.canBeStopped(key, side) ? Shape.Four : Shape.OpenFour;
    if (ways[Shape.OpenFour] > 0)
      return ways[Shape.OpenFour] > 1 ? Shape.WideThree : Shape.OpenThree;
    if (ways[Shape.Four] > 0)
      return ways[Shape.Four] > 2 ? Shape.WideClosedThree : Shape.ClosedThree;
    const toOpenThree = ways[Shape.OpenThree] + ways[Shape.WideThree];
    if (toOpenThree > 0)
      return toOpenThree > 3 ? Shape.WidestTwo : toOpenThree > 2 ? Shape.WideTwo : Shape.OpenTwo;
    if (ways[Shape.ClosedThree] + ways[Shape.WideClosedThree] > 0) return Shape.ClosedTwo;
    if (ways[Shape.OpenTwo] + ways[Shape.WideTwo] + ways[Shape.WidestTwo] > 0) return Shape.OpenOne;
    return ways[Shape.ClosedTwo] > 0 ? Shape.ClosedOne : Shape.Dead;
  }

  /** In caro a stone beyond the gap stops a four too, so every cell is tried. */
  private canBeStopped(key: number, side: Side): boolean {
    return this.withOneMore(key, otherSide(side), this.reach, side).some(
      (blocked) =>
        !this.withOneMore(blocked, side, 4, side).some((next) => this.isFive(next, side)),
    );
  }

  /** The keys with `stone` on one empty cell that `side` can still reach from the centre. */
  private withOneMore(key: number, stone: Side, distance: number, side: Side): number[] {
    const keys: number[] = [];
    for (let direction = -1; direction <= 1; direction += 2) {
      for (let offset = direction; Math.abs(offset) <= distance; offset += direction) {
        const cell = this.cellAt(key, offset);
        if (cell === EMPTY) keys.push(key | this.bitOf(stone, offset));
        else if (cell !== side + 1) break;
      }
    }
    return keys;
  }

  private isFive(key: number, side: Side): boolean {
    const before = this.run(key, side, -1);
    const after = this.run(key, side, 1);
    if (before + after < 4) return false;
    const opposing = side === Side.Black ? WHITE : BLACK;
    return this.rules.wins({
      color: side === Side.Black ? 'black' : 'white',
      length: before + 1 + after,
      blockedEnds:
        Number(this.cellAt(key, -before - 1) === opposing) +
        Number(this.cellAt(key, after + 1) === opposing),
    });
  }

  private run(key: number, side: Side, direction: number): number {
    let length = 0;
    while (this.cellAt(key, direction * (length + 1)) === side + 1) length++;
    return length;
  }

  private cellAt(key: number, offset: number): number {
    if (Math.abs(offset) > this.reach) return EMPTY;
    return (
      (key & this.bitOf(Side.Black, offset) ? BLACK : EMPTY) |
      (key & this.bitOf(Side.White, offset) ? WHITE : EMPTY)
    );
  }
}
