/**
 * Follows the games of all the visitor's tabs over one connection, and their account over another.
 * Over HTTP/1.1 a browser opens only six to a server, so with a stream for each tab there would be
 * none left to send a move.
 */
import { AccountHub } from './account-hub';
import { Backoff } from './backoff';
import { firstAnswer } from './first-answer';
import type { GamesEvent, Subscription, Tab } from './messages';
import { readStream } from './stream';
import { TournamentHub } from './tournament-hub';

const MAX_GAMES_PER_STREAM = 100;

export class Hub {
  private readonly wanted = new Map<Tab, readonly string[]>();
  /** Above zero while the stream of games waits for its response. */
  private opening = 0;
  private readonly account = new AccountHub(() => this.opening > 0);
  private readonly tournaments = new TournamentHub(() => this.opening > 0);
  private connection = new AbortController();

  subscribe(tab: Tab, subscription: Subscription): void {
    this.account.subscribe(tab, subscription);
    this.tournaments.subscribe(tab, subscription);
    const { api, ids, reconnect } = subscription;
    const before = this.wanted.get(tab) ?? [];
    if (ids.length > 0) this.wanted.set(tab, ids);
    else this.wanted.delete(tab);
    // A new connection starts with each game's state, which a tab needs for a game that is new to it.
    const hasNewGame = ids.some((id) => !before.includes(id)) || ids[0] !== before[0];
    if (!reconnect && !hasNewGame) return;
    this.connection.abort();
    this.connection = new AbortController();
    void this.stayConnected(api, this.connection.signal);
  }

  private async stayConnected(api: string, signal: AbortSignal): Promise<void> {
    const backoff = new Backoff();
    const onEvent = (event: GamesEvent): void => {
      if (event.type !== 'disconnected') backoff.reset();
      this.pass(event);
    };
    while (!signal.aborted) {
      const ids = this.gamesToFollow();
      if (ids.length === 0) return;
      const url = `${api}/games/events?${new URLSearchParams({ ids: ids.join(), ping: 'true' })}`;
      const open = (signal: AbortSignal): Promise<Response> => {
        this.opening++;
        const onOverdue = (): void => onEvent({ type: 'disconnected' });
        return firstAnswer(url, { onOverdue }, signal).finally(() => this.opening--);
      };
      const { byServer, retryAfterMs, problem } = await readStream(open, onEvent, signal);
      if (problem?.gameId) onEvent({ type: 'deleted', id: problem.gameId });
      // An end is no fault if the stream's games are over, or if one of them was unknown.
      const stillWanted = this.gamesToFollow();
      if (signal.aborted || (byServer && ids.some((id) => !stillWanted.includes(id)))) continue;
      this.pass({ type: 'disconnected' });
      await backoff.wait(retryAfterMs);
    }
  }

  /** If there are too many, every tab still gets its first. */
  private gamesToFollow(): string[] {
    const ranked = [...this.wanted.values()]
      .flatMap((ids) => ids.map((id, rank) => ({ id, rank })))
      .sort((a, b) => a.rank - b.rank);
    return [...new Set(ranked.map(({ id }) => id))].slice(0, MAX_GAMES_PER_STREAM);
  }

  private pass(event: GamesEvent): void {
    const id =
      event.type === 'message' ? event.game.id : event.type === 'deleted' ? event.id : null;
    const isOver =
      event.type === 'deleted' || (event.type === 'message' && event.game.result !== null);
    for (const [tab, ids] of [...this.wanted]) {
      if (id !== null && !ids.includes(id)) continue;
      if (isOver)
        this.wanted.set(
          tab,
          ids.filter((other) => other !== id),
        );
      tab(event);
    }
  }
}
