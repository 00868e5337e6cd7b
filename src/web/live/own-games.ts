/** The unfinished games in which the visitor has or is offered a seat, kept up to date on every screen. */
import { finishedGameIds, forgetGame, ownGameIds, rememberAsFinished } from '../api/memory';
import { offeredSeat, seatsIn } from '../api/seats';
import type { GameSummary, GamesStreamMessage } from '../api/types';
import { recoverSeat } from '../api/writing';
import { NEVER_ABORTED } from '../timers';
import { AccountGames } from './account-games';
import { follow, type Follower, refollow } from './follow';

/** `before` is undefined for a game that this tab has not seen until now. */
type Listener = (game?: GameSummary, before?: GameSummary) => void;

/** A guest's games are known to this browser alone, and are followed by their ids. */
class OwnGames implements Follower {
  readonly ofAccount = new AccountGames((game, before) => this.tell(game, before));
  private isConnected = true;
  private readonly latest = new Map<string, GameSummary>();
  private readonly listeners = new Set<Listener>();
  private ids: readonly string[] = [];

  constructor() {
    this.readMemory();
    follow(this);
    // Another tab has started, joined or finished a game.
    addEventListener('storage', () => this.refresh());
  }

  gameIds(): readonly string[] {
    return this.ids;
  }

  /** The newest first. */
  unfinished(): GameSummary[] {
    const { unfinished } = this.ofAccount;
    const asGuest = this.ids.flatMap((id) =>
      unfinished.has(id) ? [] : (this.latest.get(id) ?? []),
    );
    return [...unfinished.values(), ...asGuest]
      .filter((game) => seatsIn(game).length > 0 || offeredSeat(game))
      .sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  }

  get isOffline(): boolean {
    return !this.ofAccount.isConnected || (!this.isConnected && this.ids.length > 0);
  }

  /** Call it after a game has been created or joined. */
  refresh(): void {
    const before = this.ids;
    this.readMemory();
    // The stream may have told of a game before it became one's own. A new connection tells again.
    refollow({ reconnect: this.ids.some((id) => !before.includes(id)) });
    this.tell();
  }

  listen(listener: Listener, signal = NEVER_ABORTED): void {
    this.listeners.add(listener);
    signal.addEventListener('abort', () => this.listeners.delete(listener));
  }

  onGame({ game }: GamesStreamMessage): void {
    const before = this.latest.get(game.id);
    this.latest.set(game.id, game);
    if (game.status !== before?.status)
      void recoverSeat(game, NEVER_ABORTED).then(() => this.refresh());
    if (game.result) {
      rememberAsFinished(game.id);
      this.refresh();
    }
    this.tell(game, before);
  }

  onDeleted(id: string): void {
    forgetGame(id);
    this.refresh();
  }

  onConnection(isConnected: boolean): void {
    if (isConnected === this.isConnected) return;
    this.isConnected = isConnected;
    this.tell();
  }

  private tell(game?: GameSummary, before?: GameSummary): void {
    for (const listener of this.listeners) listener(game, before);
  }

  private readMemory(): void {
    const finished = finishedGameIds();
    this.ids = ownGameIds().filter((id) => !finished.includes(id));
  }
}

export const ownGames = new OwnGames();

/** Whether the game waits for the visitor. One that they play for both sides waits for nobody. */
export function isOwnTurn(game: GameSummary): boolean {
  const seats = seatsIn(game);
  return seats.length === 1 && game.turn?.player === seats[0];
}
