/** Keeps this tab's screens up to date with games, through dropped connections and restarts. */
import { API_ADDRESS } from '../api/address';
import { noteServerTime } from '../api/server-time';
import type { GamesStreamMessage } from '../api/types';
import { Hub, type Wish } from './hub';
import type { News } from './stream';

export interface Follower {
  /** The games that it wants now. Call `refollow` after a change. */
  gameIds(): readonly string[];
  onGame(message: GamesStreamMessage): void;
  onDeleted(id: string): void;
  onConnection(isConnected: boolean): void;
}

/** The newest first, which is the one on the screen. */
let followers: readonly Follower[] = [];

let sendWish = connect();

function connect(): (wish: Wish) => void {
  try {
    return connectToWorker();
  } catch {
    // The browser has no shared workers, or refuses one because the site may not store data.
    return connectToOwnHub();
  }
}

function connectToWorker(): (wish: Wish) => void {
  const worker = new SharedWorker('assets/worker.js', { name: API_ADDRESS });
  const { port } = worker;
  worker.onerror = (): void => {
    sendWish = connectToOwnHub();
    refollow();
  };
  port.onmessage = ({ data }: MessageEvent<News>): void => pass(data);
  return (wish) => port.postMessage(wish);
}

/** Some phones have no shared workers. There each tab has a stream, for as long as it is the one in front. */
function connectToOwnHub(): (wish: Wish) => void {
  const hub = new Hub();
  document.addEventListener('visibilitychange', () => document.hidden && refollow());
  return (wish) => hub.hear(pass, document.hidden ? { ...wish, ids: [] } : wish);
}

export function follow(follower: Follower, signal?: AbortSignal): void {
  if (signal?.aborted) return;
  followers = [follower, ...followers];
  signal?.addEventListener('abort', () => {
    followers = followers.filter((other) => other !== follower);
    refollow();
  });
  // The game may have changed since the follower read it, and a new connection gives its latest state.
  refollow({ reconnect: true });
}

export function refollow({ reconnect = false } = {}): void {
  const ids = [...new Set(followers.flatMap((follower) => follower.gameIds()))];
  sendWish({ api: API_ADDRESS, ids, reconnect });
}

function pass(news: News): void {
  if ('serverTime' in news) noteServerTime(news.serverTime);
  for (const follower of followers) {
    const ids = follower.gameIds();
    if (news.type === 'game' && ids.includes(news.game.id)) follower.onGame(news);
    if (news.type === 'deleted' && ids.includes(news.id)) follower.onDeleted(news.id);
    // An unknown id is reported before the stream has opened.
    if (news.type !== 'deleted') follower.onConnection(news.type !== 'disconnected');
  }
}

addEventListener('online', () => refollow({ reconnect: true }));
addEventListener('offline', () => pass({ type: 'disconnected' }));
addEventListener('pageshow', ({ persisted }) => persisted && refollow({ reconnect: true }));
addEventListener('pagehide', () => sendWish({ api: API_ADDRESS, ids: [], reconnect: false }));
document.addEventListener('visibilitychange', () => {
  if (!document.hidden) refollow({ reconnect: true });
});
