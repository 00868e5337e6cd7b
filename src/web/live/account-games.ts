/** The unfinished games of the visitor's account, from whichever device they are played. */
import { withdraw } from '../api/opponents';
import { readGame } from '../api/reading';
import { noteRevoked, onSessionChange, session } from '../api/session';
import { type GameSummary, isSeeking } from '../api/types';
import { report } from '../notices';
import { NEVER_ABORTED } from '../timers';
import { followAccount } from './follow';
import type { AccountEvent } from './messages';

export class AccountGames {
  isConnected = true;
  readonly unfinished = new Map<string, GameSummary>();
  /** Until the first message has been read, an unknown game is not a new one. */
  private isLoaded = false;

  /** `onChange` gets a game and its state before, unless something else has changed. */
  constructor(private readonly onChange: (game?: GameSummary, before?: GameSummary) => void) {
    followAccount((token, event) => token === session?.token && this.hear(token, event));
    onSessionChange(() => {
      this.unfinished.clear();
      this.isConnected = true;
      this.isLoaded = false;
    });
  }

  /** Ends the account's pairings, so that no second game starts while `game` has its attention. */
  stopSeekingFor(game: GameSummary): void {
    const others = [...this.unfinished.values()].filter(({ id }) => id !== game.id);
    withdraw(others.filter(isSeeking)).catch(report);
  }

  private hear(token: string, event: AccountEvent): void {
    if (event.type === 'revoked') return noteRevoked(token);
    if (event.type === 'ping') return;
    this.isConnected = event.type !== 'disconnected';
    if (event.type === 'deleted') this.unfinished.delete(event.id);
    if (event.type === 'message') {
      if (event.isFirst) this.dropAllBut(event.games);
      const started = event.games.find((game) => game.clock && this.hasJustStarted(game));
      for (const game of event.games) this.update(game);
      this.isLoaded = true;
      if (started) this.stopSeekingFor(started);
    }
    this.onChange();
  }

  private hasJustStarted({ id, status }: GameSummary): boolean {
    return this.isLoaded && status === 'playing' && this.unfinished.get(id)?.status !== 'playing';
  }

  private update(game: GameSummary): void {
    const before = this.unfinished.get(game.id);
    if (game.result) this.unfinished.delete(game.id);
    else this.unfinished.set(game.id, game);
    this.onChange(game, before);
  }

  /** The others ended or were deleted between two connections, so no message will tell of them. */
  private dropAllBut(games: readonly GameSummary[]): void {
    const kept = new Set(games.map(({ id }) => id));
    for (const [id, before] of this.unfinished) {
      if (kept.has(id)) continue;
      this.unfinished.delete(id);
      readGame(id, NEVER_ABORTED).then(
        (game) => this.onChange(game, before),
        () => {},
      );
    }
  }
}
