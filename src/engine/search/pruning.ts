/** How much search a node or a move deserves. Depths are in eighths of a ply, and margins in points. */
import { Pressure } from '../evaluate';
import { Layout, otherSide } from '../position/geometry';
import type { Position } from '../position/position';
import { Threat } from '../position/threats';
import { Depth, type Tuning } from './tuning';

/** Eight times the natural logarithm. */
const LOG = Int32Array.from({ length: Layout.Cells }, (_, n) =>
  Math.round(8 * Math.log(Math.max(1, n))),
);

const LARGEST_DEFICIT = 300;

/** How far the evaluation is below alpha. The further, the less likely it is that a late move reaches alpha. */
export const deficitOf = (evaluation: number, alpha: number): number =>
  Math.max(-LARGEST_DEFICIT, Math.min(LARGEST_DEFICIT, alpha - evaluation));

export class Pruning {
  constructor(
    private readonly position: Position,
    private readonly tuning: Tuning,
  ) {}

  /** A node whose evaluation is this far below alpha gets only a search of its fours. */
  razorMargin(depth: number): number {
    const { position, tuning } = this;
    const forFours = position.hasFours(position.side) ? tuning.razorWithFours : 0;
    return Math.max(0, tuning.razorBase + forFours + ((tuning.razorPerPly * depth) >> 3));
  }

  /** A node whose evaluation is this far above beta is not searched. */
  futilityMargin(depth: number, pressure: Pressure): number {
    const { tuning } = this;
    const forPressure = pressure === Pressure.None ? 0 : tuning.futilityUnderPressure;
    return Math.max(0, tuning.futilityBase + forPressure + ((tuning.futilityPerPly * depth) >> 3));
  }

  /** How many moves a node tries, unless they all lose. */
  mostMoves(depth: number): number {
    return this.tuning.movesBase + ((this.tuning.movesPerPlySquared * depth * depth) >> 9);
  }

  /** How far a move's order may be below the best one, unless all the moves before it lose. */
  widestGap(depth: number, deficit: number): number {
    const { orderGapBase, orderGapPerPly, orderGapPerDeficit } = this.tuning;
    return orderGapBase + ((orderGapPerPly * depth) >> 3) - ((orderGapPerDeficit * deficit) >> 4);
  }

  /** How much less deeply a move is searched at first, when `tried` moves came before it. */
  reduction(depth: number, tried: number, gap: number): number {
    const { lateReduction, gapReduction } = this.tuning;
    const lateness = (lateReduction * LOG[(depth >> 3) + 1] * LOG[tried]) >> 9;
    return lateness + ((gapReduction * gap) >> 10);
  }

  /** What a node adds to the reduction of each of its late moves. */
  nodeReduction(isPrincipal: boolean, expectsCut: boolean, deficit: number): number {
    const { principalRelief, cutNodeReduction, deficitReduction } = this.tuning;
    const forKind = (expectsCut ? cutNodeReduction : 0) - (isPrincipal ? principalRelief : 0);
    return forKind + ((deficitReduction * deficit) >> 8);
  }

  /** The depth that a move uses up. Forcing moves are cheap, because they leave few replies. */
  costOf(cell: number, pressure: Pressure): number {
    const { position, tuning } = this;
    const threat = position.threatAt(cell, position.side);
    if (threat >= Threat.Four) return tuning.fourCost;
    if (pressure === Pressure.OpenFour) return tuning.blockCost;
    if (threat >= Threat.Three) return tuning.threeCost;
    return threat === Threat.None ? tuning.quietCost : Depth.Ply;
  }

  /** A bare four, away from the attack, would only push the loss past the horizon. */
  onlyDelays(cell: number, pressure: Pressure): boolean {
    const { position } = this;
    return (
      pressure !== Pressure.None &&
      position.threatAt(cell, position.side) === Threat.Four &&
      position.threatAt(cell, otherSide(position.side)) === Threat.None
    );
  }
}
