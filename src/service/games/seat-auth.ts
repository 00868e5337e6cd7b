/** Who is asking: tokens, and the seat that a request acts for. */
import type { Intent } from '../../game/commands';
import { type Game, hasHuman, namedSeat } from '../../game/game';
import { Refusal } from '../../errors/refusal';
import { type Seat, SEATS } from '../../game/seat';
import type { Color } from '../../rules/color';
import type { StoredGame } from '../../store/games/game-store';
import { matchesToken } from '../secrets';

export function seatOfToken({ tokenHashes }: StoredGame, token: string | undefined): Seat {
  if (token === undefined) {
    throw new Refusal(
      'token_required',
      "This needs a seat's token. Send it as Authorization: Bearer <token>.",
      { kind: 'seat_token' },
    );
  }
  const [seat] = SEATS.filter((seat) => matchesToken(token, tokenHashes[seat]));
  if (seat) return seat;
  throw new Refusal(
    'invalid_token',
    'This token holds no seat in this game. Use the one that creating or joining gave.',
    { kind: 'seat_token' },
  );
}

/** The seat that a request claims, by token or by name; null if it leaves that to the default. */
export function claimedSeat(
  game: Game,
  holder: Seat | null,
  player: Seat | Color | undefined,
): Seat | null {
  const named = player ? namedSeat(game, player) : null;
  if (holder && named && named !== holder) {
    throw new Refusal(
      'not_permitted',
      `This token is ${holder}'s and cannot act for ${named}. Leave out "player".`,
      { kind: 'other_seat', player: holder },
    );
  }
  return holder ?? named;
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
