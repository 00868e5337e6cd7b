/** Taking a game's vacant seat, and telling a token's holder their seat. */
import { notAllowed, orThrow, Refusal } from '../../errors/refusal';
import { decide } from '../../game/decide';
import {
  colorOf,
  type Game,
  reservedSeat,
  seatOfAccount,
  statusOf,
  vacantSeat,
} from '../../game/game';
import { type Seat, SEATS } from '../../game/seat';
import { isInRange } from '../../rating/rating';
import type { Color } from '../../rules/color';
import type { StoredGame } from '../../store/games/game-store';
import type { Store } from '../../store/store';
import { issueToken, matchesToken, recallToken } from '../secrets';
import type { Time } from '../time';
import type { TournamentSeats } from '../tournaments/seats';
import { findEarlierTry, type KeyedRequest, makeKeyRecord } from './idempotency';
import type { Ledger } from './ledger';
import type { Outcome } from './play';
import { accountRequired, type Bearer, seatOfBearer } from './seat-auth';

export interface JoinRequest {
  readonly bearer: Bearer;
  /** A guest's name. An account and the opponent in a rematch have theirs already. */
  readonly name?: string | null;
  readonly keyed?: KeyedRequest;
}

export interface Seating extends Outcome {
  readonly seat: Seat;
  /** An account's seat has none. */
  readonly token?: string;
}

/** Each account's idempotency keys are kept apart from everyone else's. */
export const joinKeyScope = (account: string | undefined): string =>
  account === undefined ? 'join' : `join:${account}`;

export class Seats {
  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly tournamentSeats: TournamentSeats,
    private readonly time: Time,
  ) {}

  join(id: string, request: JoinRequest): Promise<Seating> {
    return this.ledger.inOrder(id, () => this.takeSeat(id, request));
  }

  async seatOf(id: string, bearer: Bearer): Promise<{ seat: Seat; color: Color }> {
    const stored = await this.ledger.read(id);
    const seat = seatOfBearer(await this.tournamentSeats.withTokens(stored), bearer);
    return { seat, color: colorOf(stored.game, seat) };
  }

  private async takeSeat(id: string, request: JoinRequest): Promise<Seating> {
    const { bearer, keyed } = request;
    const { account } = bearer;
    const stored = await this.ledger.current(id);
    const before = stored.game;
    // In a rematch a guest's token is derived from the old game's, so that a repeat needs no key.
    const oldToken = before.settings.rematchOf === null ? undefined : bearer.token;
    const keyScope = joinKeyScope(account);
    const earlierTry = findEarlierTry(keyScope, keyed, stored.keyRecords);
    const earlierSeat = earlierTry && recallSeat(stored, account, oldToken ?? earlierTry.key);
    if (earlierSeat) return { game: before, ...earlierSeat, isReplayed: true };

    if (statusOf(before) === 'playing' && holdsSeat(before, account))
      throw notAllowed(
        'seats_taken',
        `${account} has a seat in this game already, and it has started.`,
      );

    // If no seat is vacant, `decide` refuses the join, whichever seat is named.
    const seat = vacantSeat(before) ?? 'player2';
    const name = account ?? before.players[seat].name ?? request.name ?? null;
    const event = orThrow(
      decide(before, { type: 'join', name, account, player: seat }, this.time.now()),
    );
    await this.checkMayJoin(stored, bearer);
    const issued = account === undefined ? issueToken(oldToken ?? keyed?.key) : undefined;
    const game = await this.ledger.append(stored, event, {
      keyRecord: keyed && makeKeyRecord(keyScope, keyed),
      tokenHash: issued?.hash,
    });
    // If another server changed the game first, try again on the new state.
    return game
      ? { game, seat, token: issued?.token, isReplayed: false }
      : this.takeSeat(id, request);
  }

  private async checkMayJoin(stored: StoredGame, bearer: Bearer): Promise<void> {
    const { game } = stored;
    const { account } = bearer;
    const { rated, ratingRange, rules, rematchOf } = game.settings;
    if (holdsSeat(game, account))
      throw notAllowed('own_game', `${account} holds the other seat. Wait for an opponent.`);
    const reserved = reservedSeat(game);
    if (reserved && !isOffered(stored, reserved, bearer)) {
      const owner = game.players[reserved].account ?? 'the opponent in the game before';
      throw new Refusal('not_permitted', `This seat is reserved for ${owner}.`, {
        kind: 'seat_reserved',
        player: reserved,
      });
    }
    if (rematchOf !== null || !(rated || ratingRange)) return;
    if (account === undefined) throw accountRequired('Joining this game');
    if (!ratingRange) return;
    const ratings = await this.store.ratings.inRuleSet(rules, [account]);
    if (!isInRange(ratings.get(account), ratingRange)) {
      const detail = `This game is for ${rules} ratings from ${ratingRange.join(' to ')}, and ${account}'s is outside that.`;
      throw new Refusal('not_permitted', detail, { kind: 'outside_rating_range' });
    }
  }
}

function holdsSeat(game: Game, account: string | undefined): boolean {
  const seat = account !== undefined && seatOfAccount(game, account);
  return seat ? !game.players[seat].vacant : false;
}

/** A guest's reserved seat holds the hash of that guest's token for the game before. */
const isOffered = (stored: StoredGame, seat: Seat, { account, token }: Bearer): boolean =>
  token === undefined
    ? stored.game.players[seat].account === account
    : matchesToken(token, stored.tokenHashes[seat]);

/** The seat that an earlier join took. `secret` is what a guest's token was derived from. */
function recallSeat(
  { game, tokenHashes }: StoredGame,
  account: string | undefined,
  secret: string,
): Pick<Seating, 'seat' | 'token'> | null {
  for (const seat of SEATS.filter((seat) => game.settings.players[seat].vacant)) {
    if (game.players[seat].account === account) return { seat };
    const token = recallToken(secret, tokenHashes[seat]);
    if (token) return { seat, token };
  }
  return null;
}
