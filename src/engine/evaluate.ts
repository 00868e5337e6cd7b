import { otherSide, Side } from './position/geometry';
import type { Position } from './position/position';
import { Threat } from './position/threats';
import { Score } from './score';
import { Pressure } from './weights/features';

/**
 * Scores a position for the side to move, without searching. Neither side may have a five to play.
 */
export function evaluate(position: Position): number {
  const cells = position.side === Side.Black ? position.blackValue : position.whiteValue;
  const value =
    (cells >> VALUE_FRACTION_BITS) +
    position.tables.weights[position.side].situationValue[situationOf(position)];
  return Math.max(-Score.MaxEvaluation, Math.min(Score.MaxEvaluation, value));
}

/** Cell values are summed over the whole board, so they are kept in eighths of a point. */
export const VALUE_FRACTION_BITS = 3;

/**
 * Returns a bit mask of the kinds of threat that each side has. It records only whether a kind
 * exists, because the first fork matters far more than a second one.
 */
export function situationOf(position: Position): number {
  const own = position.side;
  const other = otherSide(own);
  return (
    threatBits(position, own) |
    (threatBits(position, other) << 4) |
    (position.count(other, Threat.OpenFour) > 0 ? 256 : 0)
  );
}

function threatBits(position: Position, side: Side): number {
  return (
    (position.count(side, Threat.Three) + position.count(side, Threat.ThreeAndBuild) > 0 ? 1 : 0) |
    (position.count(side, Threat.DoubleThree) > 0 ? 2 : 0) |
    (position.hasFours(side) ? 4 : 0) |
    (position.count(side, Threat.FourThree) > 0 ? 8 : 0)
  );
}

export function pressureOn(position: Position): Pressure {
  const other = otherSide(position.side);
  if (position.count(other, Threat.OpenFour) > 0) return Pressure.OpenFour;
  const doubleThrees = position.isRestricted(other) ? 0 : position.count(other, Threat.DoubleThree);
  return position.count(other, Threat.FourThree) + doubleThrees > 0 ? Pressure.Fork : Pressure.None;
}
