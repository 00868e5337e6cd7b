/** What a stone would threaten, from its shapes on the four lines together. */
import { Shape } from './shapes';

export const enum Threat {
  None,
  /** An open two or a closed three. */
  Build,
  DoubleBuild,
  /**
   * Certainly forbidden to Black. `Position` counts the cells that have this threat or a later one.
   */
  Foul = 4,
  Three,
  ThreeAndBuild,
  /** For Black in Renju: forbidden, unless one of the threes is false. */
  DoubleThree,
  /**
   * This and all later threats have bit 3 set, so `threat & Threat.Four` tests for a four or
   * better.
   */
  Four = 8,
  FourAndTwo,
  /** A four that leaves another four to play. */
  FourAndClosedThree,
  FourThree,
  /** An open four or two fours. Always legal. */
  OpenFour,
  Five,
  Count,
}

/** A cell's four shapes for one side, four bits each. */
export const unpackShapes = (packed: number): Shape[] => [
  packed & 15,
  (packed >> 4) & 15,
  (packed >> 8) & 15,
  (packed >> 12) & 15,
];

const countOf = (shapes: readonly Shape[], weakest: Shape, strongest: Shape): number =>
  shapes.filter((shape) => shape >= weakest && shape <= strongest).length;

/**
 * Whether the cell could be forbidden to Black in Renju, so that the full rules must be checked.
 */
export const mayBeFoul = (shapes: readonly Shape[]): boolean =>
  threatOf(shapes, true) === Threat.Foul || countOf(shapes, Shape.OpenThree, Shape.WideThree) > 1;

export function threatOf(shapes: readonly Shape[], isRestricted: boolean): Threat {
  if (shapes.includes(Shape.Five)) return Threat.Five;
  const fours = countOf(shapes, Shape.Four, Shape.OpenFour);
  const threes = countOf(shapes, Shape.OpenThree, Shape.WideThree);
  const closedThrees = countOf(shapes, Shape.ClosedThree, Shape.WideClosedThree);
  const builds = countOf(shapes, Shape.OpenTwo, Shape.WideClosedThree);
  if (isRestricted) {
    if (fours > 1 || shapes.includes(Shape.Foul)) return Threat.Foul;
    // This may be a forbidden double three, so it is rated below a four-three. If it is legal, the
    // search finds its real value by playing it.
    if (threes > 1 && fours > 0) return Threat.FourAndClosedThree;
  }
  if (fours > 1 || shapes.includes(Shape.OpenFour)) return Threat.OpenFour;
  if (fours > 0) {
    if (threes > 0) return Threat.FourThree;
    if (closedThrees > 0) return Threat.FourAndClosedThree;
    return builds > 0 ? Threat.FourAndTwo : Threat.Four;
  }
  if (threes > 1) return Threat.DoubleThree;
  if (threes > 0) return builds > 0 ? Threat.ThreeAndBuild : Threat.Three;
  if (builds > 1) return Threat.DoubleBuild;
  return builds > 0 ? Threat.Build : Threat.None;
}
