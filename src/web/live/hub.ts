/**
 * Follows the games of all the visitor's tabs over one connection. Over HTTP/1.1 a browser opens only
 * six to a server, so with a stream for each tab there would be none left to send a move.
 */
import { readStream, type StreamNews } from './stream';

/** The games that a tab wants from now on, the most important first. */
export interface Wish {
  readonly api: string;
  readonly ids: readonly string[];
  /** The tab has just woken or gone online, so the connection may be dead without having failed. */
  readonly reconnect: boolean;
}

export type News = StreamNews | { readonly type: 'disconnected' };
export type Tab = (news: News) => void;

const MAX_GAMES_A_STREAM = 100;
const RECONNECT_MS = 500;
/**
 * How long each try waits for an answer, in rotation. After an outage the browser first reuses its idle
 * connections, which are dead, so most tries are short. The long one is for a network that is only slow.
 */
const PATIENCE_MS = [4000, 2500, 2500, 2500, 10_000];

export class Hub {
  private readonly wanted = new Map<Tab, readonly string[]>();
  private connection = new AbortController();

  hear(tab: Tab, { api, ids, reconnect }: Wish): void {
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
    for (let tries = 0; !signal.aborted; tries++) {
      const ids = this.gamesToFollow();
      if (ids.length === 0) return;
      const onNews = (news: StreamNews): void => {
        tries = 0;
        this.pass(news);
      };
      const hasEnded = await readStream(
        api,
        ids,
        onNews,
        PATIENCE_MS[tries % PATIENCE_MS.length],
        signal,
      );
      // An end is no fault if the stream's games are over, or if one of them was unknown.
      const stillWanted = this.gamesToFollow();
      if (signal.aborted || (hasEnded && ids.some((id) => !stillWanted.includes(id)))) continue;
      for (const tab of this.wanted.keys()) tab({ type: 'disconnected' });
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS * (1 + 2 * Math.random())));
    }
  }

  /** If there are too many, every tab still gets its first. */
  private gamesToFollow(): string[] {
    const ranked = [...this.wanted.values()]
      .flatMap((ids) => ids.map((id, rank) => ({ id, rank })))
      .sort((a, b) => a.rank - b.rank);
    return [...new Set(ranked.map(({ id }) => id))].slice(0, MAX_GAMES_A_STREAM);
  }

  private pass(news: StreamNews): void {
    const id = news.type === 'game' ? news.game.id : news.type === 'deleted' ? news.id : null;
    const isOver = news.type === 'deleted' || (news.type === 'game' && news.game.result !== null);
    for (const [tab, ids] of [...this.wanted]) {
      if (id !== null && !ids.includes(id)) continue;
      if (isOver)
        this.wanted.set(
          tab,
          ids.filter((other) => other !== id),
        );
      tab(news);
    }
  }
}
