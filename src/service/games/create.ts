/** Creating games. */
import type { Game } from '../../game/game';
import { orThrow } from '../../errors/refusal';
import { bySeat, type Seat, SEATS } from '../../game/seat';
import type { Settings } from '../../game/settings';
import { startGame } from '../../game/start';
import type { Store } from '../../store/store';
import type { ComputerTurns } from '../jobs/computer-turns';
import { gameNotFound, type Ledger } from './ledger';
import type { Outcome } from './play';
import { defaultVisibility, type ServerPolicy } from './visibility';
import { checkSameRequest, makeKeyRecord, type KeyedRequest, spellingsOf } from './idempotency';
import { issueToken, newGameId, recallToken } from '../secrets';
import type { Time } from '../time';

type LeftToPolicy = 'access' | 'visibility';

export interface GameRequest
  extends
    Omit<Settings, LeftToPolicy | 'source' | 'startingMoves'>,
    Partial<Pick<Settings, LeftToPolicy>> {
  readonly moves: readonly string[];
}

export type Tokens = Partial<Record<Seat, string>>;

type Created = Outcome & { readonly tokens: Tokens | null };

export class NewGames {
  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly computers: ComputerTurns,
    private readonly time: Time,
    private readonly policy: ServerPolicy,
  ) {}

  async create(request: GameRequest, keyed?: KeyedRequest): Promise<Created> {
    // Look for an earlier try first, since a repeat must succeed even if a new game would be
    // refused.
    for (const spelling of spellingsOf(keyed)) {
      const repeated = await this.findEarlierGame(spelling);
      if (repeated) return repeated;
    }

    const game = orThrow(
      startGame(newGameId(), this.settingsOf(request), request.moves, this.time.now()),
    );
    this.computers.prepareFor(game);
    const issued = bySeat((seat) =>
      getsTokenAtCreation(game, seat) ? issueToken(keyed?.key) : null,
    );
    const keyRecord = keyed && makeKeyRecord('create', keyed);
    const isAdded = await this.ledger.add({
      game,
      tokenHashes: bySeat((seat) => issued[seat]?.hash ?? null),
      fingerprint: keyRecord?.keyHash ?? null,
      requestHash: keyRecord?.requestHash ?? null,
    });
    if (isAdded || !keyed)
      return {
        game,
        tokens: tokensAtCreation(game, (seat) => issued[seat]?.token),
        isReplayed: false,
      };

    // Another request with the same key was stored first, after the check above.
    const raced = await this.findEarlierGame(keyed);
    if (!raced) throw gameNotFound();
    return raced;
  }

  /** The game that an earlier try of this request created, if there is one. */
  private async findEarlierGame(keyed: KeyedRequest): Promise<Created | null> {
    const keyRecord = makeKeyRecord('create', keyed);
    const earlier = await this.store.games.findByFingerprint(keyRecord.keyHash);
    if (!earlier) return null;
    checkSameRequest(keyRecord, earlier.requestHash);
    const stored = await this.ledger.read(earlier.id);
    const tokens = tokensAtCreation(stored.game, (seat) =>
      recallToken(keyed.key, stored.tokenHashes[seat]),
    );
    return { game: stored.game, tokens, isReplayed: true };
  }

  private settingsOf({ moves: _, ...request }: GameRequest): Omit<Settings, 'startingMoves'> {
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

/** Whether the seat's token is issued at creation. */
function getsTokenAtCreation({ settings }: Game, seat: Seat): boolean {
  const { vacant, computer } = settings.players[seat];
  return settings.access === 'tokens' && !vacant && !computer;
}

function tokensAtCreation(
  game: Game,
  tokenOf: (seat: Seat) => string | null | undefined,
): Tokens | null {
  if (game.settings.access === 'open') return null;
  return Object.fromEntries(
    SEATS.filter((seat) => getsTokenAtCreation(game, seat)).map((seat) => [seat, tokenOf(seat)]),
  );
}
