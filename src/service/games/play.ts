/**
 * Moves and actions. `Play.judgeAndCommit` holds every step of handling one, with the checks in the
 * order that the API promises.
 */
import { FailedPrecondition, orThrow, Refusal } from '../../errors/refusal';
import { defaultSeat } from '../../game/acting-seat';
import type { Intent } from '../../game/commands';
import { decide, gameOver, timeoutOf } from '../../game/decide';
import { type Game, versionOf } from '../../game/game';
import { type Seat, SEATS } from '../../game/seat';
import type { Color } from '../../rules/color';
import type { StoredGame } from '../../store/games/game-store';
import type { Time } from '../time';
import type { TournamentSeats } from '../tournaments/seats';
import { findEarlierTry, type KeyedRequest, makeKeyRecord } from './idempotency';
import type { Ledger } from './ledger';
import { type Bearer, checkNotComputer, claimedSeat, seatOfBearer } from './seat-auth';

export interface PlayRequest {
  readonly intent: Intent;
  readonly player?: Seat | Color;
  readonly expectedVersion?: number;
  /** The versions that the caller accepts, besides any `expectedVersion`. */
  readonly ifMatch?: readonly number[];
  readonly bearer: Bearer;
  /** Set if the request has an Idempotency-Key. */
  readonly keyed?: KeyedRequest;
}

export interface Outcome {
  readonly game: Game;
  /** Whether the request was a repeat, and did nothing. */
  readonly isReplayed: boolean;
}

export class Play {
  constructor(
    private readonly ledger: Ledger,
    private readonly tournamentSeats: TournamentSeats,
    private readonly time: Time,
  ) {}

  /** A move is timed by its arrival, so that checking its token and waiting for earlier changes cost no clock time. */
  act(id: string, request: PlayRequest, arrivedAt = this.time.arrival()): Promise<Outcome> {
    return this.ledger.inOrder(id, () => this.judgeAndCommit(id, request, arrivedAt));
  }

  private async judgeAndCommit(
    id: string,
    request: PlayRequest,
    arrivedAt: number,
  ): Promise<Outcome> {
    const { intent, keyed } = request;

    // 1. Load the game.
    const stored = await this.ledger.current(id);
    const { game } = stored;

    // 2. Check the token. `player` is checked after step 3, since a colour may have changed seats since the first try.
    const sender = await this.senderOf(stored, request);
    const tokenSeat = SEATS.find((seat) => seat === sender) ?? null;

    // 3. A repeat of a request that was carried out does nothing.
    if (findEarlierTry(sender, keyed, stored.keyRecords)) return { game, isReplayed: true };

    // 4. Check the version, and work out who is acting.
    const claimed = claimedSeat(game, tokenSeat, request.player);
    checkVersion(game, request);
    if (game.result) throw gameOver(game.result);
    const player = claimed ?? orThrow(defaultSeat(game, intent.type));
    checkNotComputer(game, player, intent);

    // 5. Ask the referee. A request that came too late records the timeout, so that its sender finds the game finished.
    const timeout = timeoutOf(game, arrivedAt);
    const event =
      timeout ?? orThrow(decide(game, { ...intent, player, arrivedAt }, this.time.now()));

    // 6. Commit the event. The ledger then caches the game, and tells its streams, its timer and the computer.
    const keyRecord = keyed && !timeout ? makeKeyRecord(sender, keyed) : undefined;
    const after = await this.ledger.append(stored, event, { keyRecord });

    // 7. If another server changed the game first, judge the request again on the new position.
    if (!after) return this.judgeAndCommit(id, request, arrivedAt);
    if (timeout?.result) throw gameOver(timeout.result);
    return { game: after, isReplayed: false };
  }

  /** Who the request's token shows it to be from. Each sender has idempotency keys of their own. */
  private async senderOf(
    stored: StoredGame,
    { intent, bearer }: PlayRequest,
  ): Promise<Seat | 'arbiter' | 'open'> {
    if (intent.type === 'add_time') {
      await this.tournamentSeats.checkArbiterOf(stored.game, bearer);
      return 'arbiter';
    }
    if (stored.game.settings.access === 'open') return 'open';
    return seatOfBearer(await this.tournamentSeats.withTokens(stored), bearer);
  }
}

function checkVersion(game: Game, { ifMatch, expectedVersion }: PlayRequest): void {
  const version = versionOf(game);
  const failsIfMatch = ifMatch?.includes(version) === false;
  if (!failsIfMatch && (expectedVersion ?? version) === version) return;
  const detail = `The game is at version ${version}, not the one expected. Read it again before you act.`;
  throw new (failsIfMatch ? FailedPrecondition : Refusal)('version_conflict', detail, { version });
}
