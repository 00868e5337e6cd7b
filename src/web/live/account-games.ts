/** The unfinished games of the visitor's account, from whichever device they are played. */
import { readGame } from '../api/reading';
import { noteRevoked, onSessionChange, session } from '../api/session';
import type { GameSummary } from '../api/types';
import { NEVER_ABORTED } from '../timers';
import { followAccount } from './follow';
import type { AccountEvent } from './messages';

export class AccountGames {
  isConnected = true;
  readonly unfinished = new Map<string, GameSummary>();

  /** `onChange` gets a game and its state before, unless something else has changed. */
  constructor(private readonly onChange: (game?: GameSummary, before?: GameSummary) => void) {
    followAccount((token, event) => token === session?.token && this.hear(token, event));
    onSessionChange(() => {
      this.unfinished.clear();
      this.isConnected = true;
    });
  }

  private hear(token: string, event: AccountEvent): void {
    if (event.type === 'revoked') return noteRevoked(token);
    if (event.type === 'ping') return;
    this.isConnected = event.type !== 'disconnected';
    if (event.type === 'deleted') this.unfinished.delete(event.id);
    if (event.type === 'message') {
      if (event.isFirst) this.dropAllBut(event.games);
      for (const game of event.games) this.update(game);
    }
    this.onChange();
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
