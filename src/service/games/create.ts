/** Creating games. */
import { longestTurn } from '../../game/clock';
import type { Game } from '../../game/game';
import { OFFER_EXPIRES_IN_MS } from '../../game/rematch';
import { orThrow } from '../../errors/refusal';
import { bySeat, type Seat, SEATS } from '../../game/seat';
import type { Settings } from '../../game/settings';
import { startGame } from '../../game/start';
import type { Store } from '../../store/store';
import type { Accounts } from '../accounts/accounts';
import type { ComputerTurns } from '../jobs/computer-turns';
import { gameNotFound, type Ledger } from './ledger';
import type { Outcome } from './play';
import { type Creator, isChallenged, seatAccounts } from './seat-accounts';
import { defaultVisibility, type ServerPolicy } from './visibility';
import { checkSameRequest, makeKeyRecord, type KeyedRequest, spellingsOf } from './idempotency';
import { issueToken, newGameId, recallToken } from '../secrets';
import type { Time } from '../time';

type LeftToPolicy = 'access' | 'visibility';

export interface GameRequest
  extends
    Omit<Settings, LeftToPolicy | 'source' | 'startingMoves' | 'rematchOf' | 'tournament'>,
    Partial<Pick<Settings, LeftToPolicy>> {
  readonly moves: readonly string[];
}

export type Tokens = Partial<Record<Seat, string>>;

type Created = Outcome & { readonly tokens: Tokens | null };

export class NewGames {
  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly accounts: Accounts,
    private readonly computers: ComputerTurns,
    private readonly time: Time,
    private readonly policy: ServerPolicy,
  ) {}

  async create(request: GameRequest, creator: Creator, keyed?: KeyedRequest): Promise<Created> {
    const keyScope = creator.account === undefined ? 'create' : `create:${creator.account}`;
    // Look for an earlier try first, since a repeat must succeed even if a new game would be
    // refused.
    for (const spelling of spellingsOf(keyed)) {
      const repeated = await this.findEarlierGame(keyScope, spelling);
      if (repeated) return repeated;
    }

    const players = await seatAccounts(request.players, creator, this.accounts);
    const game = this.draft({ ...request, players });
    this.computers.prepareFor(game);
    const issued = bySeat((seat) =>
      getsTokenAtCreation(game, seat) ? issueToken(keyed?.key) : null,
    );
    const keyRecord = keyed && makeKeyRecord(keyScope, keyed);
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
    const raced = await this.findEarlierGame(keyScope, keyed);
    if (!raced) throw gameNotFound();
    return raced;
  }

  /** The game that a request would make, with the defaults filled in. It is not stored. */
  draft(request: GameRequest): Game {
    return orThrow(
      startGame(newGameId(), this.settingsOf(request), request.moves, this.time.now()),
    );
  }

  /** The game that an earlier try of this request created, if there is one. */
  private async findEarlierGame(keyScope: string, keyed: KeyedRequest): Promise<Created | null> {
    const keyRecord = makeKeyRecord(keyScope, keyed);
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
    const { clock, rated } = request;
    const players = Object.values(request.players);
    const implied = players.some(({ vacant, account }) => vacant || account) ? 'tokens' : 'open';
    const access = this.policy.requireTokens ? 'tokens' : (request.access ?? implied);
    return {
      ...request,
      access,
      visibility: request.visibility ?? defaultVisibility(this.policy, access),
      source: null,
      rematchOf: null,
      tournament: null,
      expiresInMs: request.expiresInMs ?? (players.some(isChallenged) ? OFFER_EXPIRES_IN_MS : null),
      // Without this limit, the first player could keep a rated opponent waiting for ever.
      clock:
        clock && rated ? { ...clock, firstMoveMs: clock.firstMoveMs ?? longestTurn(clock) } : clock,
    };
  }
}

/** Whether the seat's token is issued at creation. */
function getsTokenAtCreation({ settings }: Game, seat: Seat): boolean {
  const { vacant, computer, account } = settings.players[seat];
  return settings.access === 'tokens' && !vacant && !computer && !account;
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
