/**
 * Offering and accepting a rematch. The new game's fingerprint names the old game, so there is only
 * one at a time, on any number of servers. It gives the fingerprint up if it is declined or expires.
 */
import { isRefusal, orThrow, Refusal } from '../../errors/refusal';
import { accountsOf, type Game } from '../../game/game';
import { isDeclinedRematch, makeRematch, obstacleToRematch } from '../../game/rematch';
import { bySeat, otherSeat, type Seat, SEATS } from '../../game/seat';
import { rematchTopic } from '../../store/database/topics';
import type { StoredGame } from '../../store/games/game-store';
import type { Store } from '../../store/store';
import type { Accounts } from '../accounts/accounts';
import type { ComputerTurns } from '../jobs/computer-turns';
import { digest, issueToken, newGameId, recallToken } from '../secrets';
import type { Subscriptions } from '../subscriptions';
import { type Time, within } from '../time';
import type { Seats } from './join';
import { type Ledger, nullIfDeleted } from './ledger';
import type { Outcome } from './play';
import { type GameQueries, LONGEST_WAIT_MS } from './queries';
import { type Bearer, seatOfBearer } from './seat-auth';
import type { ServerPolicy } from './visibility';

export interface RematchCaller extends Bearer {
  /** Why the caller may not create an open game, if the server has an API key. */
  readonly refusalToStart: Refusal | null;
}

export interface Rematch extends Outcome {
  /** Null in an open game, unless only one seat is a person's. */
  readonly seat: Seat | null;
  readonly token?: string;
}

interface Parts {
  readonly ledger: Ledger;
  readonly store: Store;
  readonly subscriptions: Subscriptions;
  readonly queries: GameQueries;
  readonly seats: Seats;
  readonly accounts: Accounts;
  readonly computers: ComputerTurns;
  readonly time: Time;
  readonly policy: ServerPolicy;
}

const fingerprintOf = (oldId: string): string => digest(`rematch ${oldId}`);

export class Rematches {
  constructor(private readonly parts: Parts) {}

  async offerOrAccept(id: string, caller: RematchCaller): Promise<Rematch> {
    const { ledger, queries, seats } = this.parts;
    // Reading through the queries records a timeout that is due.
    await queries.game(id);
    const old = await ledger.read(id);
    const oldSeat = this.authorize(old, caller);
    const obstacle = obstacleToRematch(old.game);
    if (obstacle) throw obstacle;

    // Each pass through this loop ends in an answer, unless another request got there first.
    for (;;) {
      const game = (await this.find(id)) ?? (await this.create(old, oldSeat, caller));
      if (!game) continue;
      if (!oldSeat) return { game, seat: onlyPerson(game), isReplayed: false };
      const seat = otherSeat(oldSeat);
      if (!game.players[seat].vacant) {
        const { tokenHashes } = await ledger.read(game.id);
        const token = recallToken(caller.token, tokenHashes[seat]) ?? undefined;
        return { game, seat, token, isReplayed: false };
      }
      const joined = await seats.join(game.id, { bearer: caller }).catch(nullIfSeated);
      if (joined) return joined;
    }
  }

  /** With a `signal`, it waits for a rematch to be offered if there is none yet. */
  async read(id: string, signal?: AbortSignal): Promise<Game> {
    await this.parts.queries.game(id);
    const game = await (signal ? this.waitForOffer(id, signal) : this.find(id));
    if (game) return game;
    throw new Refusal('not_found', 'No rematch of this game is on offer or has been played.', {
      kind: 'rematch',
    });
  }

  private waitForOffer(id: string, signal: AbortSignal): Promise<Game | null> {
    const { subscriptions, time } = this.parts;
    let cancel = (): void => {};
    const offered = new Promise<Game>((resolve, reject) => {
      const look = (): void => void this.find(id).then((game) => game && resolve(game), reject);
      // Subscribing before looking means that no offer can slip in between the two.
      cancel = subscriptions.onChange(rematchTopic(id), look);
      look();
    });
    return within(time, LONGEST_WAIT_MS, offered, signal).finally(cancel);
  }

  /** The caller's seat in the old game, or null if that game is open. */
  private authorize(old: StoredGame, caller: RematchCaller): Seat | null {
    const { access, source, tournament } = old.game.settings;
    // These have no rematch, whoever asks.
    if (source !== null || tournament !== null) return null;
    if (access === 'tokens') return seatOfBearer(old, caller);
    if (caller.refusalToStart) throw caller.refusalToStart;
    if (!this.parts.policy.requireTokens) return null;
    const detail = 'This server makes only games with tokens. Create a new game with POST /games.';
    throw new Refusal('not_permitted', detail, { kind: 'tokens_required' });
  }

  private async find(oldId: string): Promise<Game | null> {
    const found = await this.parts.store.games.findByFingerprint(fingerprintOf(oldId));
    const game = found && (await this.parts.queries.game(found.id).catch(nullIfDeleted));
    return game && !isDeclinedRematch(game) ? game : null;
  }

  /** Null if another request made the rematch first. */
  private async create(
    old: StoredGame,
    offeredBy: Seat | null,
    caller: Bearer,
  ): Promise<Game | null> {
    const { ledger, accounts, computers, subscriptions, time } = this.parts;
    for (const username of accountsOf(old.game)) await accounts.require(username);
    const game = orThrow(makeRematch(old.game, offeredBy, newGameId(), time.now()));
    computers.prepareFor(game);
    // The reserved seat takes the opponent's old token, with which a guest can accept or decline.
    const tokenHashes = bySeat((seat) => {
      const oldHash = old.tokenHashes[otherSeat(seat)];
      return oldHash && otherSeat(seat) === offeredBy ? issueToken(caller.token).hash : oldHash;
    });
    const fingerprint = fingerprintOf(old.game.id);
    if (!(await ledger.add({ game, tokenHashes, fingerprint, requestHash: null }))) return null;
    subscriptions.publish(rematchTopic(old.game.id), null);
    return game;
  }
}

/** Two acceptances at once, as from a double click, must both succeed. */
function nullIfSeated(error: unknown): null {
  if (isRefusal(error, 'action_not_allowed') && error.facts.kind === 'seats_taken') return null;
  throw error;
}

function onlyPerson({ players }: Game): Seat | null {
  const people = SEATS.filter((seat) => !players[seat].computer);
  return people.length === 1 ? people[0] : null;
}
