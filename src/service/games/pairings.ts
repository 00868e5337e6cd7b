/**
 * Finds an opponent: it joins a waiting game that suits, or else makes one.
 *
 * No lock is taken. Two servers that join one game are settled by the game's version. Two that each
 * find nothing and make a game give it the same number in its pool, so only one is stored, and the
 * other looks again.
 */
import { randomInt } from 'node:crypto';
import { Refusal } from '../../errors/refusal';
import { accountsOf, type Game, isOverdue, seatOfAccount, statusOf } from '../../game/game';
import { bySeat, type Seat, SEATS } from '../../game/seat';
import { ANONYMOUS, BASE_SETTINGS, type Settings } from '../../game/settings';
import type { GameHeader } from '../../game/view';
import { isInRange } from '../../rating/rating';
import type { KeyRecord } from '../../store/games/rows';
import type { Store } from '../../store/store';
import type { Accounts } from '../accounts/accounts';
import { KeyedQueue } from '../keyed-queue';
import { digest } from '../secrets';
import type { Time } from '../time';
import type { NewGames } from './create';
import { checkSameRequest, type KeyedRequest, makeKeyRecord } from './idempotency';
import { joinKeyScope, type Seating, type Seats } from './join';
import type { Ledger } from './ledger';

export const PAIRING_EXPIRES_IN_MS = 10 * 60 * 1000;

export type PairingRequest = Pick<
  Settings,
  'rules' | 'size' | 'opening' | 'clock' | 'rated' | 'ratingRange'
>;

const ownerOf = ({ settings }: GameHeader): string => accountsOf(settings)[0];

/** A game that ended or was taken a moment ago is simply passed over. */
function nullIfRefused(error: unknown): null {
  if (error instanceof Refusal && error.code !== 'unavailable') return null;
  throw error;
}

export class Pairings {
  /** On one server a pool's requests take turns, which saves them from racing. */
  private readonly queue = new KeyedQueue();

  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly accounts: Accounts,
    private readonly newGames: NewGames,
    private readonly seats: Seats,
    private readonly time: Time,
  ) {}

  async pair(account: string, request: PairingRequest, keyed?: KeyedRequest): Promise<Seating> {
    const seat = SEATS[randomInt(2)];
    const { rules, size, opening, clock, rated } = this.draft(account, seat, request).settings;
    const { bot } = await this.accounts.require(account);
    const pool = digest(JSON.stringify([rules, size, opening, clock, rated, bot]));
    const keyRecord = keyed && makeKeyRecord(joinKeyScope(account), keyed);
    return this.queue.run(pool, async () => {
      for (;;) {
        const { waiting, lastNumber } = await this.store.pairings.read(pool);
        const found =
          (keyRecord && (await this.findEarlierGame(account, keyRecord))) ??
          (await this.findOwn(account, waiting)) ??
          (await this.joinOne(account, request, waiting, keyed));
        if (found) return found;
        const game = this.draft(account, seat, request);
        const number = lastNumber + 1;
        const isAdded = await this.ledger.add({
          game,
          tokenHashes: { player1: null, player2: null },
          fingerprint: digest(`pairing ${pool} ${number}`),
          requestHash: null,
          pairing: { pool, number, ...keyRecord },
        });
        if (isAdded) return { game, seat, isReplayed: false };
      }
    });
  }

  private draft(account: string, ownSeat: Seat, request: PairingRequest): Game {
    const own = { ...ANONYMOUS, name: account, account };
    return this.newGames.draft({
      ...BASE_SETTINGS,
      ...request,
      access: 'tokens',
      paired: true,
      players: bySeat((seat) => (seat === ownSeat ? own : { ...ANONYMOUS, vacant: true })),
      expiresInMs: PAIRING_EXPIRES_IN_MS,
      moves: [],
    });
  }

  /** The game that an earlier try of this request made or joined. */
  private async findEarlierGame(account: string, keyRecord: KeyRecord): Promise<Seating | null> {
    const keys = await this.store.pairings.recentKeys(account);
    const earlier = keys.find(({ keyHash }) => keyHash === keyRecord.keyHash);
    if (!earlier) return null;
    checkSameRequest(keyRecord, earlier.requestHash);
    const { game } = await this.ledger.read(earlier.id);
    const seat = seatOfAccount(game, account);
    return seat ? { game, seat, isReplayed: true } : null;
  }

  /** The caller's own waiting game. It counts even if someone has joined it since the list was read. */
  private async findOwn(account: string, waiting: readonly GameHeader[]): Promise<Seating | null> {
    const own = waiting.findLast((header) => ownerOf(header) === account);
    const game = own && (await this.ledger.read(own.id).catch(nullIfRefused))?.game;
    if (!game || statusOf(game) === 'finished' || isOverdue(game, this.time.now())) return null;
    const seat = seatOfAccount(game, account);
    return seat ? { game, seat, isReplayed: false } : null;
  }

  private async joinOne(
    account: string,
    { rules, ratingRange }: PairingRequest,
    waiting: readonly GameHeader[],
    keyed: KeyedRequest | undefined,
  ): Promise<Seating | null> {
    if (waiting.length === 0) return null;
    const ratings = await this.store.ratings.inRuleSet(rules, [account, ...waiting.map(ownerOf)]);
    const suitable = waiting.filter(
      (header) =>
        isInRange(ratings.get(ownerOf(header)), ratingRange) &&
        isInRange(ratings.get(account), header.settings.ratingRange),
    );
    for (const { id } of suitable) {
      const joined = await this.seats.join(id, { bearer: { account }, keyed }).catch(nullIfRefused);
      if (joined) return joined;
    }
    return null;
  }
}
