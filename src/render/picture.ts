import type { Placement } from '../rules/board';
import type { Color } from '../rules/color';
import type { Point } from '../rules/point';

/** Everything that a drawing of a position shows. Names and the caption hold users' text. */
export interface Picture {
  readonly size: number;
  /** In the order played, passes included. The last one is marked. */
  readonly moves: readonly Placement[];
  readonly forbidden: readonly Point[];
  readonly winningStones: readonly Point[];
  /** Fifth moves on offer, not yet on the board. */
  readonly offers: readonly Point[];
  readonly names: Readonly<Record<Color, string | null>>;
  /** A sentence or two: whose turn it is, or who won. */
  readonly caption: string;
}
