/** Draw offers and takebacks: one seat asks, the other answers. */
import { colorAfter } from '../rules/color';
import type { DrawIntent, UndoIntent } from './commands';
import type { JudgedEvent } from './events';
import { colorOf, type Game, type Proposal, resultOf, versionOf } from './game';
import { notAllowed, type Refusal } from '../errors/refusal';
import { otherSeat, type Seat } from './seat';

/** Draw offers and takebacks could make a log endless, so they are refused after this many events. Moves are not, so the game can finish. */
export const MAX_EVENTS_FOR_PROPOSALS = 5000;

const OBSTACLES = {
  no_draw_offer: (seat: Seat) => `${otherSeat(seat)} has no draw offer open for ${seat} to answer.`,
  no_takebacks: () => 'This game has no takebacks. They need "takebacks": true at creation.',
  no_undo_request: (seat: Seat) =>
    `${otherSeat(seat)} has no takeback request open for ${seat} to answer.`,
  answer_undo_first: (seat: Seat) =>
    `${otherSeat(seat)} asked first: answer with accept_undo or decline_undo.`,
  nothing_to_undo: (seat: Seat, _what: string, { settings }: Game) =>
    `${seat} has no move to take back${settings.opening === 'free' ? '' : ': the steps of an opening protocol stay'}.`,
  already_asked: (seat: Seat, what: string) =>
    `${seat} has asked for ${what} already. Wait for the answer.`,
  asked_this_move: (seat: Seat, what: string) =>
    `${seat} may ask for ${what} again after the next move.`,
  too_many_events: () =>
    `After ${MAX_EVENTS_FOR_PROPOSALS} events a game takes no more offers or takebacks. Play on or resign.`,
};

/**
 * Why a seat may not send a proposal or an answer. Every view of a game checks for these, so they
 * are plain names: a `Refusal` is costly to create.
 */
type Obstacle = keyof typeof OBSTACLES;

export function judgeDraw(game: Game, { type }: DrawIntent, seat: Seat): JudgedEvent | Refusal {
  const obstacle = obstacleToDraw(game, type, seat);
  if (obstacle) return refuse(game, obstacle, seat, 'a draw');
  const isAgreed = game.draw.pending === otherSeat(seat) && type !== 'decline_draw';
  return isAgreed ? { type, result: resultOf(game, null, 'agreement') } : { type };
}

export function judgeUndo(game: Game, { type }: UndoIntent, seat: Seat): JudgedEvent | Refusal {
  const obstacle = obstacleToUndo(game, type, seat);
  if (obstacle) return refuse(game, obstacle, seat, 'a takeback');
  const other = otherSeat(seat);
  if (type === 'decline_undo') return { type };
  if (type === 'accept_undo') return { type, removed: movesToRemove(game, other) };
  const isGranted = game.settings.access === 'open' || game.players[other].computer !== null;
  return isGranted ? { type, removed: movesToRemove(game, seat) } : { type };
}

export function obstacleToDraw(game: Game, type: DrawIntent['type'], seat: Seat): Obstacle | null {
  if (game.draw.pending === otherSeat(seat)) return null;
  return type === 'offer_draw' ? obstacleToAsking(game, game.draw, seat) : 'no_draw_offer';
}

export function obstacleToUndo(game: Game, type: UndoIntent['type'], seat: Seat): Obstacle | null {
  if (!game.settings.takebacks) return 'no_takebacks';
  if (game.undo.pending === otherSeat(seat)) return type === 'undo' ? 'answer_undo_first' : null;
  if (type !== 'undo') return 'no_undo_request';
  const movesLeft = game.moves.length - movesToRemove(game, seat);
  return movesLeft < game.progress.moveCount
    ? 'nothing_to_undo'
    : obstacleToAsking(game, game.undo, seat);
}

function obstacleToAsking(game: Game, proposal: Proposal, seat: Seat): Obstacle | null {
  if (proposal.pending === seat) return 'already_asked';
  if (proposal.askedBy.includes(seat)) return 'asked_this_move';
  return versionOf(game) < MAX_EVENTS_FOR_PROPOSALS ? null : 'too_many_events';
}

/** A takeback removes the last move of the seat that asked, and the reply to it if there is one. */
const movesToRemove = (game: Game, asker: Seat): number =>
  colorAfter(game.moves.length) === colorOf(game, asker) ? 2 : 1;

const refuse = (game: Game, obstacle: Obstacle, player: Seat, what: string): Refusal =>
  notAllowed(obstacle, OBSTACLES[obstacle](player, what, game), {
    player,
    ...(obstacle === 'too_many_events' && { limit: MAX_EVENTS_FOR_PROPOSALS }),
  });
