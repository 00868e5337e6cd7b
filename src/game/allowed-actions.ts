/**
 * Lists the actions that a seat may send whether or not it is its turn, so that clients need not
 * know the rules.
 */
import { mayAbort } from './decide';
import { type Game, hasHuman, reservedSeat, vacantSeat } from './game';
import { obstacleToDraw, obstacleToUndo } from './judge-proposal';
import type { Seat } from './seat';

const DRAW_ACTIONS = ['offer_draw', 'accept_draw', 'decline_draw'] as const;
const UNDO_ACTIONS = ['undo', 'accept_undo', 'decline_undo'] as const;
export const ANYTIME_ACTIONS = ['resign', 'abort', ...DRAW_ACTIONS, ...UNDO_ACTIONS] as const;
export type AnytimeAction = (typeof ANYTIME_ACTIONS)[number];

export function allowedActions(game: Game, seat: Seat): AnytimeAction[] {
  const { vacant, computer } = game.players[seat];
  if (game.result) return [];
  if (vacant) return reservedSeat(game) === seat ? ['abort'] : [];
  // Nobody acts for a computer, except to end a game between two of them.
  if (computer && hasHuman(game)) return [];
  if (vacantSeat(game)) return ['abort'];
  const endings: AnytimeAction[] = mayAbort(game) ? ['resign', 'abort'] : ['resign'];
  if (computer) return endings;
  return endings.concat(
    DRAW_ACTIONS.filter((type) => !obstacleToDraw(game, type, seat)),
    UNDO_ACTIONS.filter((type) => !obstacleToUndo(game, type, seat)),
  );
}
