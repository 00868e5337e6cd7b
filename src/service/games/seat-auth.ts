/** Works out which seat a request acts for, and checks that it may. */
import type { Intent } from '../../game/commands';
import { type Game, hasHuman, namedSeat, seatOfAccount } from '../../game/game';
import { Refusal } from '../../errors/refusal';
import { type Seat, SEATS } from '../../game/seat';
import type { Color } from '../../rules/color';
import type { StoredGame } from '../../store/games/game-store';
import { matchesToken } from '../secrets';

/** Who sent a request, as far as its Authorization header tells. */
export interface Bearer {
  /** The username, if the header holds an account's token. It has been checked. */
  readonly account?: string;
  /** Any other token. Only a game can tell whether it is valid. */
  readonly token?: string;
  /** Set if that token is the `ADMIN_TOKEN`, on a route where this matters. */
  readonly isAdmin?: boolean;
}

export const accountRequired = (purpose: string): Refusal =>
  new Refusal(
    'token_required',
    `${purpose} needs an account's token. Send it as Authorization: Bearer <token>; POST /tokens signs in.`,
    { kind: 'account_token' },
  );

export function seatOfBearer({ game, tokenHashes }: StoredGame, { account, token }: Bearer): Seat {
  if (account !== undefined) {
    const seat = seatOfAccount(game, account);
    if (seat) return seat;
    throw new Refusal('not_permitted', `${account} has no seat in this game.`, { kind: 'no_seat' });
  }
  if (token === undefined) {
    throw new Refusal(
      'token_required',
      "This needs a seat's token. Send it as Authorization: Bearer <token>.",
      { kind: 'seat_token' },
    );
  }
  const [seat] = SEATS.filter((seat) => matchesToken(token, tokenHashes[seat]));
  if (seat) return seat;
  const remedy = game.settings.tournament
    ? "Use the entrant's latest token. The arbiter can replace a lost one."
    : 'Use the one that creating or joining gave.';
  throw new Refusal('invalid_token', `This token holds no seat in this game. ${remedy}`, {
    kind: 'seat_token',
  });
}

/** The seat that a request claims, by its token or its `player` field. Null if it has neither. */
export function claimedSeat(
  game: Game,
  tokenSeat: Seat | null,
  player: Seat | Color | undefined,
): Seat | null {
  const named = player ? namedSeat(game, player) : null;
  if (tokenSeat && named && named !== tokenSeat) {
    throw new Refusal(
      'not_permitted',
      `This token is ${tokenSeat}'s and cannot act for ${named}. Leave out "player".`,
      { kind: 'other_seat', player: tokenSeat },
    );
  }
  return tokenSeat ?? named;
}

/** Nobody acts for a computer, except to end a game between two of them. */
export function checkNotComputer(game: Game, seat: Seat, { type }: Intent): void {
  const mayEnd = !hasHuman(game) && (type === 'resign' || type === 'abort');
  if (game.players[seat].computer && !mayEnd) {
    throw new Refusal('not_permitted', `${seat} is a computer, and acts for itself.`, {
      kind: 'computer_seat',
      player: seat,
    });
  }
}
