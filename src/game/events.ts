/** Events are stored for good: fields and types may be added, but none may change its meaning. */
import type { Color } from '../rules/color';
import type { BySeat, Seat } from './seat';

export const END_REASONS = [
  'five',
  'forbidden_move',
  'resignation',
  'timeout',
  'board_full',
  'double_pass',
  'agreement',
  'aborted',
  'engine_failure',
  'recorded',
  'unknown',
  'forfeit',
  'arbiter',
] as const;
export type EndReason = (typeof END_REASONS)[number];

/** How a game was won, according to its arbiter or the record that it was imported from. */
export const MANNERS = ['resignation', 'timeout', 'forfeit'] as const;
export type Manner = (typeof MANNERS)[number];

export interface Result {
  readonly winner: Color | null;
  readonly player: Seat | null;
  readonly reason: EndReason;
  readonly line: readonly string[];
  /** Present only if the record states it, or the arbiter's result is a forfeit. */
  readonly manner?: Manner;
}

/** What happened, in the fields that belong to each type of event. */
type EventBody =
  | { readonly type: 'move' | 'select'; readonly point: string }
  | { readonly type: 'choose_color'; readonly color: Color }
  | { readonly type: 'declare'; readonly count: number }
  | { readonly type: 'add_time'; readonly ms: number }
  | { readonly type: 'offer'; readonly points: readonly string[] }
  | { readonly type: 'undo' | 'accept_undo'; readonly removed?: number }
  | { readonly type: 'join'; readonly name: string | null; readonly account?: string }
  | { readonly type: 'pass' | 'place_two' | 'resign' | 'abort' | 'timeout' | 'expire' | 'end' }
  | { readonly type: 'offer_draw' | 'accept_draw' | 'decline_draw' | 'decline_undo' };

/** An event that the referee has accepted, with the result if it ends the game. It has no version or time yet. */
export type JudgedEvent = EventBody & { readonly result?: Result };

export type GameEvent = JudgedEvent & {
  readonly version: number;
  readonly player: Seat;
  /** Epoch milliseconds, or null where a record does not say. */
  readonly at: number | null;
  readonly remainingMs?: BySeat<number>;
};

/** The change that an event makes to the number of moves. It is negative for a takeback. */
export function movesAdded(event: EventBody): number {
  if (event.type === 'move' || event.type === 'pass' || event.type === 'select') return 1;
  return 'removed' in event && event.removed ? -event.removed : 0;
}
