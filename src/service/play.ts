/** Moves and actions. The checks run in the contract's order: token, replay, version, the referee. */
import { defaultSeat } from '../game/acting-seat';
import type { Intent } from '../game/commands';
import { decide, gameOver } from '../game/decide';
import { colorOf, type Game, versionOf } from '../game/game';
import { isRefusal, orThrow, Refusal } from '../game/refusal';
import type { Seat } from '../game/seat';
import type { Color } from '../rules/color';
import { recordTimeout } from './flags';
import type { Ledger, Plan } from './ledger';
import { findEarlierTry, makeReceipt, type Retry } from './receipts';
import { checkNotComputer, claimedSeat, seatOfToken } from './seating';
import type { Time } from './time';

export interface PlayRequest {
  readonly intent: Intent;
  readonly player?: Seat | Color;
  readonly expectedVersion?: number;
}

export interface Caller {
  readonly token?: string;
  readonly retry?: Retry;
  /** The versions that the caller accepts, besides any `expectedVersion`. */
  readonly ifMatch?: readonly number[];
}

export interface Outcome {
  readonly game: Game;
  /** Whether the request was a repeat, and did nothing. */
  readonly isReplayed: boolean;
}

/** A conflict with `ifMatch`, which HTTP tells apart from one with `expectedVersion`. */
export class FailedPrecondition extends Refusal {}

export class Play {
  constructor(
    private readonly ledger: Ledger,
    private readonly time: Time,
  ) {}

  async act(id: string, request: PlayRequest, caller: Caller = {}): Promise<Outcome> {
    const arrivedAt = this.time.arrival();
    try {
      const { game, isChanged } = await this.ledger.change(
        id,
        plan(request, caller, arrivedAt, this.time),
      );
      return { game, isReplayed: !isChanged };
    } catch (error) {
      // Whoever is told that the flag fell must find the game finished.
      if (isRefusal(error, 'game_over')) await recordTimeout(this.ledger, id, arrivedAt);
      throw error;
    }
  }

  async seat(id: string, token: string | undefined): Promise<{ seat: Seat; color: Color }> {
    const stored = await this.ledger.read(id);
    const seat = seatOfToken(stored, token);
    return { seat, color: colorOf(stored.game, seat) };
  }
}

function plan(
  request: PlayRequest,
  { token, retry, ifMatch }: Caller,
  arrivedAt: number,
  time: Time,
): Plan {
  return (stored) => {
    const { game } = stored;
    // The token alone comes before the replay: a colour may have changed seats since the first try.
    const holder = game.settings.access === 'tokens' ? seatOfToken(stored, token) : null;
    const scope = holder ?? 'open';
    if (findEarlierTry(scope, retry, stored.receipts)) return null;
    const claimed = claimedSeat(game, holder, request.player);

    const version = versionOf(game);
    const failsIfMatch = ifMatch?.includes(version) === false;
    if (failsIfMatch || (request.expectedVersion ?? version) !== version) {
      const detail = `The game is at version ${version}, not the one expected. Read it again before you act.`;
      throw new (failsIfMatch ? FailedPrecondition : Refusal)('version_conflict', detail, {
        version,
      });
    }
    if (game.result) throw gameOver(game.result);
    const player = claimed ?? orThrow(defaultSeat(game, request.intent.type));
    checkNotComputer(game, player, request.intent);
    return {
      event: orThrow(decide(game, { ...request.intent, player, arrivedAt }, time.now())),
      receipt: retry ? makeReceipt(scope, retry) : null,
    };
  };
}
