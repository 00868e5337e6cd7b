/** Creating games and taking seats. */
import { decide } from '../game/decide';
import { type Game, vacantSeat } from '../game/game';
import { orThrow } from '../game/refusal';
import { bySeat, type Seat, SEATS } from '../game/seat';
import type { Settings } from '../game/settings';
import { startGame } from '../game/start';
import type { Store, StoredGame } from '../store/store';
import type { Computers } from './computers';
import { gameNotFound, type Ledger } from './ledger';
import type { Outcome } from './play';
import { defaultVisibility, type Policy } from './policy';
import { checkSameRequest, findEarlierTry, makeReceipt, type Retry, spellingsOf } from './receipts';
import { issueToken, newGameId, recallToken } from './secrets';
import type { Time } from './time';

type LeftToPolicy = 'access' | 'visibility';

export interface GameRequest
  extends
    Omit<Settings, LeftToPolicy | 'source' | 'startingMoves'>,
    Partial<Pick<Settings, LeftToPolicy>> {
  readonly moves: readonly string[];
}

export type Tokens = Partial<Record<Seat, string>>;

type Created = Outcome & { readonly tokens: Tokens | null };

interface Seating {
  readonly seat: Seat;
  readonly token: string;
}

export class Lobby {
  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly computers: Computers,
    private readonly time: Time,
    private readonly policy: Policy,
  ) {}

  async create(request: GameRequest, retry?: Retry): Promise<Created> {
    // Asked first, since a repeat succeeds even when a new game like it would be refused.
    for (const spelling of spellingsOf(retry)) {
      const repeated = await this.recall(spelling);
      if (repeated) return repeated;
    }

    const game = orThrow(
      startGame(newGameId(), this.settle(request), request.moves, this.time.now()),
    );
    this.computers.admit(game);
    const issued = bySeat((seat) => (getsFirstToken(game, seat) ? issueToken(retry?.key) : null));
    const receipt = retry && makeReceipt('create', retry);
    const isAdded = await this.ledger.add({
      game,
      tokenHashes: bySeat((seat) => issued[seat]?.hash ?? null),
      fingerprint: receipt?.keyHash ?? null,
      requestHash: receipt?.requestHash ?? null,
    });
    if (isAdded || !retry)
      return { game, tokens: firstTokens(game, (seat) => issued[seat]?.token), isReplayed: false };

    // The repeat came while the first request was still in flight.
    const raced = await this.recall(retry);
    if (!raced) throw gameNotFound();
    return raced;
  }

  private async recall(retry: Retry): Promise<Created | null> {
    const receipt = makeReceipt('create', retry);
    const earlier = await this.store.findByFingerprint(receipt.keyHash);
    if (!earlier) return null;
    checkSameRequest(receipt, earlier.requestHash);
    const stored = await this.ledger.read(earlier.id);
    const tokens = firstTokens(stored.game, (seat) =>
      recallToken(retry.key, stored.tokenHashes[seat]),
    );
    return { game: stored.game, tokens, isReplayed: true };
  }

  async join(id: string, name: string | null, retry?: Retry): Promise<Outcome & Seating> {
    const receipt = retry ? makeReceipt('join', retry) : null;
    const { token, hash } = issueToken(retry?.key);
    let seating: Seating = { seat: 'player2', token };
    const { game, isChanged } = await this.ledger.change(id, (stored) => {
      const earlierTry = findEarlierTry('join', retry, stored.receipts);
      const earlier = earlierTry && recallSeating(stored, earlierTry.key);
      seating = earlier || { seat: vacantSeat(stored.game) ?? 'player2', token };
      if (earlier) return null;
      const event = orThrow(
        decide(stored.game, { type: 'join', name, player: seating.seat }, this.time.now()),
      );
      return { event, receipt, tokenHash: hash };
    });
    return { game, ...seating, isReplayed: !isChanged };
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

function getsFirstToken({ settings }: Game, seat: Seat): boolean {
  const { vacant, computer } = settings.players[seat];
  return settings.access === 'tokens' && !vacant && !computer;
}

function firstTokens(
  game: Game,
  tokenOf: (seat: Seat) => string | null | undefined,
): Tokens | null {
  if (game.settings.access === 'open') return null;
  return Object.fromEntries(
    SEATS.filter((seat) => getsFirstToken(game, seat)).map((seat) => [seat, tokenOf(seat)]),
  );
}

function recallSeating({ game, tokenHashes }: StoredGame, key: string | undefined): Seating | null {
  for (const seat of SEATS) {
    const token = game.settings.players[seat].vacant && recallToken(key, tokenHashes[seat]);
    if (token) return { seat, token };
  }
  return null;
}
