/** What the network is told of a position. The engine and the trainer both start from here. */
import type { RuleName } from '../../rules/rule-set';
import { otherSide, Side, tableByOffset } from '../position/geometry';
import type { Position } from '../position/position';
import { Shape } from '../position/shapes';
import { SHAPE_SETS } from '../position/shape-sets';
import { Threat, threatOf } from '../position/threats';
import { CELL_INPUTS } from './dimensions';

/**
 * The inputs that are 1 for a row of `SHAPE_SETS`. Each of the four shapes sets one input for every
 * shape up to itself, so that rare shapes learn from the common ones next to them.
 */
export function cellInputs(row: number, isRestricted: boolean): number[] {
  const shapes = SHAPE_SETS[row];
  const steps = Shape.Count - 1;
  const inputs = [4 * steps + threatOf(shapes, isRestricted)];
  shapes.forEach((shape, index) => {
    for (let step = 0; step < shape; step++) inputs.push(index * steps + step);
  });
  return isRestricted ? [...inputs, CELL_INPUTS - 1] : inputs;
}

const enum Flag {
  OtherOpenFour = 1 << 8,
  Standard = 1 << 9,
  Caro = 1 << 10,
  RenjuBlack = 1 << 11,
  RenjuWhite = 1 << 12,
  BlackFoul = 1 << 13,
}

/** For Black to move, and for White to move. */
export const RULE_FLAGS: Readonly<Record<RuleName, readonly number[]>> = {
  freestyle: [0, 0],
  standard: [Flag.Standard, Flag.Standard],
  caro: [Flag.Caro, Flag.Caro],
  renju: [Flag.RenjuBlack, Flag.RenjuWhite],
};

/**
 * A bit mask of the rules, and of the kinds of threat that each side has. It records only whether a
 * kind exists, because the first fork matters far more than a second one.
 */
export function flagsOf(position: Position): number {
  const own = position.side;
  const other = otherSide(own);
  return (
    threatFlags(position, own) |
    (threatFlags(position, other) << 4) |
    (position.count(other, Threat.OpenFour) > 0 ? Flag.OtherOpenFour : 0) |
    (position.count(Side.Black, Threat.Foul) > 0 ? Flag.BlackFoul : 0) |
    position.ruleFlags[own]
  );
}

function threatFlags(position: Position, side: Side): number {
  return (
    (position.count(side, Threat.Three) + position.count(side, Threat.ThreeAndBuild) > 0 ? 1 : 0) |
    (position.count(side, Threat.DoubleThree) > 0 ? 2 : 0) |
    (position.hasFours(side) ? 4 : 0) |
    (position.count(side, Threat.FourThree) > 0 ? 8 : 0)
  );
}

/** Numbers the offsets between two cells, up to symmetry. Cells far apart get 0. */
export const NEARNESS = tableByOffset((rows, cols) => {
  const [a, b] = [Math.abs(rows), Math.abs(cols)];
  return (Math.max(a, b) * (Math.max(a, b) + 1)) / 2 + Math.min(a, b);
});
