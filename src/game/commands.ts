import type { Color } from '../rules/color';
import { PASS, type Point } from '../rules/point';
import type { EndReason, Manner } from './events';
import type { Seat } from './seat';

export type MoveIntent =
  { readonly type: 'move'; readonly point: string | Point } | { readonly type: 'pass' };

export type OpeningIntent =
  | { readonly type: 'choose_color'; readonly color: Color }
  | { readonly type: 'place_two' }
  | { readonly type: 'declare'; readonly count: number }
  | { readonly type: 'offer'; readonly points: readonly string[] }
  | { readonly type: 'select'; readonly point: string };

export interface DrawIntent {
  readonly type: 'offer_draw' | 'accept_draw' | 'decline_draw';
}

export interface UndoIntent {
  readonly type: 'undo' | 'accept_undo' | 'decline_undo';
}

/**
 * What someone wants to do. Its points are well-formed and in lower case, but have not been checked
 * against the board.
 */
export type Intent =
  | MoveIntent
  | OpeningIntent
  | DrawIntent
  | UndoIntent
  | { readonly type: 'resign' | 'abort' }
  | { readonly type: 'timeout' }
  | { readonly type: 'expire'; readonly isForfeit?: boolean }
  | { readonly type: 'add_time'; readonly ms: number }
  | { readonly type: 'join'; readonly name: string | null; readonly account?: string }
  | {
      readonly type: 'end';
      readonly winner: Color | null;
      readonly reason: EndReason;
      readonly manner?: Manner;
    };

/** The players' actions that have no field but their type. */
export const PLAIN_ACTIONS = [
  'resign',
  'abort',
  'offer_draw',
  'accept_draw',
  'decline_draw',
  'undo',
  'accept_undo',
  'decline_undo',
  'place_two',
] as const;

export type Command = Intent & {
  readonly player: Seat;
  /** When the command reached the server, if it then had to wait. That wait is charged to nobody's clock. */
  readonly arrivedAt?: number;
};

export const moveIntent = (move: string): MoveIntent =>
  move === PASS ? { type: 'pass' } : { type: 'move', point: move };

/** The rules that the referee does not enforce. Live games relax none. Imports do, since those games were really played. */
export interface Leniency {
  readonly symmetricOffers?: boolean;
  readonly forbiddenStones?: boolean;
  /** A takeback leaves the increments alone, because the record has its own clock times. */
  readonly incrementsKept?: boolean;
  /** Two passes in a row do not draw the game, because the record names a winner. */
  readonly passesDoNotDraw?: boolean;
}
