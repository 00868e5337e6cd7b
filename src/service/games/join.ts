/** Taking a game's vacant seat, and telling a token's holder their seat. */
import { orThrow } from '../../errors/refusal';
import { decide } from '../../game/decide';
import { colorOf, vacantSeat } from '../../game/game';
import { type Seat, SEATS } from '../../game/seat';
import type { Color } from '../../rules/color';
import type { StoredGame } from '../../store/games/game-store';
import { issueToken, recallToken } from '../secrets';
import type { Time } from '../time';
import { findEarlierTry, type KeyedRequest, makeKeyRecord } from './idempotency';
import type { Ledger } from './ledger';
import type { Outcome } from './play';
import { seatOfToken } from './seat-auth';

interface SeatAndToken {
  readonly seat: Seat;
  readonly token: string;
}

export class Seats {
  constructor(
    private readonly ledger: Ledger,
    private readonly time: Time,
  ) {}

  join(id: string, name: string | null, keyed?: KeyedRequest): Promise<Outcome & SeatAndToken> {
    return this.ledger.inOrder(id, () => this.takeSeat(id, name, keyed));
  }

  async seatOf(id: string, token: string | undefined): Promise<{ seat: Seat; color: Color }> {
    const stored = await this.ledger.read(id);
    const seat = seatOfToken(stored, token);
    return { seat, color: colorOf(stored.game, seat) };
  }

  private async takeSeat(
    id: string,
    name: string | null,
    keyed?: KeyedRequest,
  ): Promise<Outcome & SeatAndToken> {
    const stored = await this.ledger.current(id);
    const earlierTry = findEarlierTry('join', keyed, stored.keyRecords);
    const earlierSeat = earlierTry && recallSeat(stored, earlierTry.key);
    if (earlierSeat) return { game: stored.game, ...earlierSeat, isReplayed: true };

    // If no seat is vacant, `decide` refuses the join, whichever seat is named.
    const seat = vacantSeat(stored.game) ?? 'player2';
    const event = orThrow(
      decide(stored.game, { type: 'join', name, player: seat }, this.time.now()),
    );
    const { token, hash } = issueToken(keyed?.key);
    const game = await this.ledger.append(stored, event, {
      keyRecord: keyed && makeKeyRecord('join', keyed),
      tokenHash: hash,
    });
    // If another server changed the game first, try again on the new state.
    return game ? { game, seat, token, isReplayed: false } : this.takeSeat(id, name, keyed);
  }
}

/** The seat that an earlier join with this idempotency key took. */
function recallSeat({ game, tokenHashes }: StoredGame, key: string): SeatAndToken | null {
  for (const seat of SEATS) {
    const token = game.settings.players[seat].vacant && recallToken(key, tokenHashes[seat]);
    if (token) return { seat, token };
  }
  return null;
}
