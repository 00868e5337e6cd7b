/** Draw offers and takebacks: one seat asks, the other answers. */
import { colorAfter } from '../rules/color';
import type { DrawIntent, UndoIntent } from './commands';
import type { Ruling } from './events';
import { colorOf, type Game, type Proposal, resultOf, versionOf } from './game';
import { notAllowed, Refusal } from './refusal';
import { otherSeat, type Seat } from './seat';

/** Only proposals could lengthen a log without end, so only they stop here: the game can finish. */
export const MAX_EVENTS_FOR_PROPOSALS = 5000;

export function judgeDraw(game: Game, { type }: DrawIntent, seat: Seat): Ruling | Refusal {
  const isOffered = game.draw.pending === otherSeat(seat);
  if (isOffered)
    return type === 'decline_draw' ? { type } : { type, result: resultOf(game, null, 'agreement') };
  if (type !== 'offer_draw')
    return notAllowed(
      'no_draw_offer',
      `${otherSeat(seat)} has no draw offer open for ${seat} to answer.`,
      { player: seat },
    );
  return refuseToAsk(game, game.draw, seat, 'a draw') ?? { type };
}

export function judgeUndo(game: Game, { type }: UndoIntent, seat: Seat): Ruling | Refusal {
  if (!game.settings.takebacks)
    return notAllowed(
      'no_takebacks',
      'This game has no takebacks. They need "takebacks": true at creation.',
    );
  const other = otherSeat(seat);
  if (game.undo.pending === other) {
    if (type === 'undo')
      return notAllowed(
        'answer_undo_first',
        `${other} asked first: answer with accept_undo or decline_undo.`,
        { player: seat },
      );
    return type === 'accept_undo' ? { type, removed: movesToRemove(game, other) } : { type };
  }
  if (type !== 'undo')
    return notAllowed(
      'no_undo_request',
      `${other} has no takeback request open for ${seat} to answer.`,
      { player: seat },
    );

  const removed = movesToRemove(game, seat);
  if (game.moves.length - removed < game.progress.moveCount) {
    const exception =
      game.settings.opening === 'free' ? '' : ': the steps of an opening protocol stay';
    return notAllowed('nothing_to_undo', `${seat} has no move to take back${exception}.`, {
      player: seat,
    });
  }
  const isGranted = game.settings.access === 'open' || game.players[other].computer !== null;
  return (
    refuseToAsk(game, game.undo, seat, 'a takeback') ?? (isGranted ? { type, removed } : { type })
  );
}

/** The asker's last move, and the reply if there is one. */
const movesToRemove = (game: Game, asker: Seat): number =>
  colorAfter(game.moves.length) === colorOf(game, asker) ? 2 : 1;

function refuseToAsk(game: Game, proposal: Proposal, seat: Seat, what: string): Refusal | null {
  if (proposal.pending === seat)
    return notAllowed(
      'already_asked',
      `${seat} has asked for ${what} already. Wait for the answer.`,
      { player: seat },
    );
  if (proposal.askedBy.includes(seat))
    return notAllowed('asked_this_move', `${seat} may ask for ${what} again after the next move.`, {
      player: seat,
    });
  if (versionOf(game) < MAX_EVENTS_FOR_PROPOSALS) return null;
  return notAllowed(
    'too_many_events',
    `After ${MAX_EVENTS_FOR_PROPOSALS} events a game takes no more offers or takebacks. Play on or resign.`,
    { limit: MAX_EVENTS_FOR_PROPOSALS },
  );
}
