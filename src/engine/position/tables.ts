/** A rule set's lookup tables, so that the search judges a cell's four shapes with one read. */
import { RULE_SETS, type RuleName } from '../../rules/rule-set';
import { Side } from './geometry';
import { ROW_OF_SHAPES, SHAPE_SETS } from './shape-sets';
import { ShapeTable } from './shapes';
import { mayBeFoul, threatOf } from './threats';

export class Tables {
  readonly shapes: ShapeTable;
  readonly hasFouls: boolean;
  /** A cell's `Threat`, indexed by `side << 16 | shapes`. */
  readonly threats = new Uint8Array(2 << 16);
  /**
   * Indexed by Black's four shapes: 1 if the cell could be forbidden, and so needs the full Renju
   * check.
   */
  readonly mayBeFoul = new Uint8Array(1 << 16);

  constructor(readonly rules: RuleName) {
    this.shapes = new ShapeTable(rules);
    this.hasFouls = RULE_SETS[rules].hasForbiddenPoints;
    const black = SHAPE_SETS.map((shapes) => threatOf(shapes, this.hasFouls));
    const white = SHAPE_SETS.map((shapes) => threatOf(shapes, false));
    const fouls = SHAPE_SETS.map((shapes) => Number(this.hasFouls && mayBeFoul(shapes)));
    ROW_OF_SHAPES.forEach((row, packed) => {
      this.threats[(Side.Black << 16) | packed] = black[row];
      this.threats[(Side.White << 16) | packed] = white[row];
      this.mayBeFoul[packed] = fouls[row];
    });
  }
}
