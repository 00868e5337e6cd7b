/** Creating games and taking seats. */
import { decide } from '../game/decide';
import { type Game, vacantSeat } from '../game/game';
import { orThrow } from '../game/refusal';
import { bySeat, type Seat, SEATS } from '../game/seat';
import type { Settings } from '../game/settings';
import { startGame } from '../game/start';
import type { Store } from '../store/store';
import { gameNotFound, type Ledger } from './ledger';
import type { Outcome } from './play';
import { checkSameRequest, isRepeat, makeReceipt } from './receipts';
import { digest, newGameId, seatToken } from './secrets';
import type { Time } from './time';

export interface Policy {
  readonly requireTokens: boolean;
  /** Whether strangers can reach this server, and so play any open game that it lists. */
  readonly facesOthers: boolean;
}

type LeftToPolicy = 'access' | 'visibility';

export interface GameRequest
  extends
    Omit<Settings, LeftToPolicy | 'source' | 'startingMoves'>,
    Partial<Pick<Settings, LeftToPolicy>> {
  readonly moves: readonly string[];
}

export type Tokens = Partial<Record<Seat, string>>;

export const defaultVisibility = (
  policy: Policy,
  access: Settings['access'],
): Settings['visibility'] => (policy.facesOthers && access === 'open' ? 'unlisted' : 'public');

export class Lobby {
  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly time: Time,
    private readonly policy: Policy,
  ) {}

  async create(request: GameRequest, key?: string): Promise<Outcome & { tokens: Tokens | null }> {
    const receipt = makeReceipt('create', key, request);
    const game = orThrow(
      startGame(newGameId(), this.settle(request), request.moves, this.time.now()),
    );
    const tokens = firstTokens(game, key);
    const isAdded = await this.ledger.add({
      game,
      tokenHashes: bySeat((seat) => (tokens?.[seat] ? digest(tokens[seat]) : null)),
      fingerprint: receipt?.keyHash ?? null,
      requestHash: receipt?.requestHash ?? null,
    });
    if (isAdded || !receipt) return { game, tokens, isReplayed: false };

    const earlier = await this.store.findByFingerprint(receipt.keyHash);
    if (!earlier) throw gameNotFound();
    checkSameRequest(receipt, earlier.requestHash);
    const stored = await this.ledger.read(earlier.id);
    return { game: stored.game, tokens: firstTokens(stored.game, key), isReplayed: true };
  }

  async join(
    id: string,
    name: string | null,
    key?: string,
  ): Promise<Outcome & { seat: Seat; token: string }> {
    const receipt = makeReceipt('join', key, { name });
    const tokens = bySeat((seat) => seatToken(id, seat, key));
    let seat: Seat = 'player2';
    const { game, isChanged } = await this.ledger.change(id, ({ game, receipts, tokenHashes }) => {
      if (isRepeat(receipt, receipts)) {
        // A creator who used the same key has a matching token too, but in a seat that was never vacant.
        seat =
          SEATS.find(
            (seat) =>
              game.settings.players[seat].vacant && tokenHashes[seat] === digest(tokens[seat]),
          ) ?? seat;
        return null;
      }
      seat = vacantSeat(game) ?? seat;
      const event = orThrow(decide(game, { type: 'join', name, player: seat }, this.time.now()));
      return { event, receipt, tokenHash: digest(tokens[seat]) };
    });
    return { game, seat, token: tokens[seat], isReplayed: !isChanged };
  }

  private settle({ moves: _, ...request }: GameRequest): Omit<Settings, 'startingMoves'> {
    const implied = SEATS.some((seat) => request.players[seat].vacant) ? 'tokens' : 'open';
    const access = this.policy.requireTokens ? 'tokens' : (request.access ?? implied);
    return {
      ...request,
      access,
      visibility: request.visibility ?? defaultVisibility(this.policy, access),
      source: null,
    };
  }
}

/** A token for each person who was seated at creation. */
function firstTokens({ id, settings }: Game, key: string | undefined): Tokens | null {
  if (settings.access === 'open') return null;
  const seated = SEATS.filter(
    (seat) => !settings.players[seat].vacant && !settings.players[seat].computer,
  );
  return Object.fromEntries(seated.map((seat) => [seat, seatToken(id, seat, key)]));
}
