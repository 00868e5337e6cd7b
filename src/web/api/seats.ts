/** Which seats of a game are the visitor's, as a guest or by their account. */
import { tokensOf } from './memory';
import { revokedAccount, session } from './session';
import { type GameSummary, otherSeat, reservedSeat, type Seat, SEATS } from './types';

export function tokenFor({ id, players, rematchOf }: GameSummary, seat: Seat): string | undefined {
  const { account, vacant } = players[seat];
  if (account) return account === session?.username ? session.token : undefined;
  // A guest answers the offer of a rematch with their token for the game before.
  return vacant && rematchOf ? tokensOf(rematchOf)[otherSeat(seat)] : tokensOf(id)[seat];
}

/** The seats that this browser plays: none for a spectator, and both at one board. */
export const seatsIn = (game: GameSummary): Seat[] =>
  SEATS.filter((seat) => {
    const { computer, vacant } = game.players[seat];
    return !computer && !vacant && (game.access === 'open' || tokenFor(game, seat));
  });

/** The account of an unfinished game that the visitor could play on, had they not been signed out. */
export function lockedOutAccount({ players, result }: GameSummary): string | undefined {
  const account = revokedAccount();
  return !result && SEATS.some((seat) => players[seat].account === account) ? account : undefined;
}

/** The seat of a challenge or a rematch that waits for the visitor's answer. */
export function offeredSeat(game: GameSummary): Seat | undefined {
  const seat = reservedSeat(game);
  return seat && game.status === 'waiting' && tokenFor(game, seat) ? seat : undefined;
}
