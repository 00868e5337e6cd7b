import { colorAfter } from '../rules/color';
import type { Intent } from './commands';
import { type Game, seatOf } from './game';
import { Refusal } from '../errors/refusal';
import { otherSeat, type Seat, SEATS } from './seat';
import { turnOf } from './turn';

/** The seat that a request acts for when the game is open and the request names no seat. */
export function defaultSeat(game: Game, type: Intent['type']): Seat | Refusal {
  const humans = SEATS.filter((seat) => !game.players[seat].computer);
  if (humans.length === 1) return humans[0];
  const onTurn = turnOf(game).player;
  const askedBy = (asker: Seat | null): Seat => (asker ? otherSeat(asker) : onTurn);
  switch (type) {
    case 'resign':
    case 'offer_draw':
      return Refusal.ofField('player', `say who sends ${type}: player1, player2, black or white`);
    case 'accept_draw':
    case 'decline_draw':
      return askedBy(game.draw.pending);
    case 'accept_undo':
    case 'decline_undo':
      return askedBy(game.undo.pending);
    case 'undo':
      return otherSeat(seatOf(game, colorAfter(game.moves.length)));
    default:
      return onTurn;
  }
}
