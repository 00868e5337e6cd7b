/**
 * Follows the games of all the visitor's tabs over one connection. Over HTTP/1.1 a browser opens only
 * six to a server, so with a stream for each tab there would be none left to send a move.
 */
import { type HubEvent, readStream } from './stream';

/** The games that a tab wants from now on, the most important first. */
export interface Subscription {
  readonly api: string;
  readonly ids: readonly string[];
  /** The tab has just woken or gone online, so the connection may be dead without having failed. */
  readonly reconnect: boolean;
}

export type Tab = (event: HubEvent) => void;

const MAX_GAMES_PER_STREAM = 100;
/** The pause before connecting again doubles with each failure in a row. */
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 4000;

export class Hub {
  private readonly wanted = new Map<Tab, readonly string[]>();
  private connection = new AbortController();

  subscribe(tab: Tab, { api, ids, reconnect }: Subscription): void {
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
    let pauseMs = FIRST_PAUSE_MS;
    const onEvent = (event: HubEvent): void => {
      if (event.type !== 'disconnected') pauseMs = FIRST_PAUSE_MS;
      this.pass(event);
    };
    while (!signal.aborted) {
      const ids = this.gamesToFollow();
      if (ids.length === 0) return;
      const { byServer, retryAfterMs = 0 } = await readStream(api, ids, onEvent, signal);
      // An end is no fault if the stream's games are over, or if one of them was unknown.
      const stillWanted = this.gamesToFollow();
      if (signal.aborted || (byServer && ids.some((id) => !stillWanted.includes(id)))) continue;
      this.pass({ type: 'disconnected' });
      // The random part keeps all browsers from coming back at once after a restart.
      const waitMs = retryAfterMs + (pauseMs * (1 + Math.random())) / 2;
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
    }
  }

  /** If there are too many, every tab still gets its first. */
  private gamesToFollow(): string[] {
    const ranked = [...this.wanted.values()]
      .flatMap((ids) => ids.map((id, rank) => ({ id, rank })))
      .sort((a, b) => a.rank - b.rank);
    return [...new Set(ranked.map(({ id }) => id))].slice(0, MAX_GAMES_PER_STREAM);
  }

  private pass(event: HubEvent): void {
    const id = event.type === 'game' ? event.game.id : event.type === 'deleted' ? event.id : null;
    const isOver =
      event.type === 'deleted' || (event.type === 'game' && event.game.result !== null);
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
