import { HEAD_BITS } from './network/dimensions';
import { flagsOf } from './network/inputs';
import { otherSide } from './position/geometry';
import type { Position } from './position/position';
import { Threat } from './position/threats';
import { POINTS_PER_LOGIT, Score } from './score';

/** What the other side threatens to play next. */
export const enum Pressure {
  None,
  Fork,
  OpenFour,
}

/** The network has seen no fuller board than this. Beyond it, its value fades towards the likely draw. */
const TRAINED_EMPTY_SHARE = 0.6;

/** Converts one of the network's fixed-point logits to points. */
export const pointsOf = (logit: number): number => Math.imul(logit, POINTS_PER_LOGIT) >> HEAD_BITS;

/**
 * Scores a position for the side to move, without searching. Neither side may have a five to play.
 */
export function evaluate(position: Position): number {
  const value = pointsOf(position.network.value(position.side, flagsOf(position)));
  const fewestEmpty = TRAINED_EMPTY_SHARE * position.size * position.size;
  const faded =
    position.emptyCount >= fewestEmpty ? value : ((value * position.emptyCount) / fewestEmpty) | 0;
  return Math.max(-Score.MaxEvaluation, Math.min(Score.MaxEvaluation, faded));
}

export function pressureOn(position: Position): Pressure {
  const other = otherSide(position.side);
  if (position.count(other, Threat.OpenFour) > 0) return Pressure.OpenFour;
  const doubleThrees = position.isRestricted(other) ? 0 : position.count(other, Threat.DoubleThree);
  return position.count(other, Threat.FourThree) + doubleThrees > 0 ? Pressure.Fork : Pressure.None;
}
