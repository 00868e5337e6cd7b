/** Keeps this tab's screens up to date with games, through dropped connections and restarts. */
import { API_ADDRESS } from '../api/address';
import { makeKey } from '../api/request';
import { noteServerTime } from '../api/server-time';
import { session } from '../api/session';
import type { GamesStreamMessage } from '../api/types';
import { load, save } from '../storage';
import { Hub } from './hub';
import type { AccountEvent, HubEvent, Subscription, TournamentEvent } from './messages';

export interface Follower {
  /** The games that it wants now. Call `refollow` after a change. */
  gameIds(): readonly string[];
  onGame(message: GamesStreamMessage): void;
  onDeleted(id: string): void;
  onConnection(isConnected: boolean): void;
}

/** The newest first, which is the one on the screen. */
let followers: readonly Follower[] = [];

type AccountFollower = (token: string, event: AccountEvent) => void;
let accountFollower: AccountFollower = () => {};

interface TournamentFollower {
  readonly id: string;
  /** Such a follower still hears every message while another wants them. */
  readonly onlyPairings?: boolean;
  readonly hear: (event: TournamentEvent) => void;
}
let tournamentFollowers: readonly TournamentFollower[] = [];

const NOTHING: Subscription = { api: API_ADDRESS, ids: [], reconnect: false };

let subscribe = connect();

function connect(): (subscription: Subscription) => void {
  try {
    return connectToWorker();
  } catch {
    // The browser has no shared workers, or refuses one because the site may not store data.
    return connectToOwnHub();
  }
}

function connectToWorker(): (subscription: Subscription) => void {
  const worker = new SharedWorker('assets/worker.js', { name: API_ADDRESS });
  const { port } = worker;
  worker.onerror = (): void => {
    subscribe = connectToOwnHub();
    refollow();
  };
  port.onmessage = ({ data }: MessageEvent<HubEvent>): void => pass(data);
  return (subscription) => port.postMessage(subscription);
}

/**
 * Some phones have no shared workers. There each tab has its own streams, for as long as it is in
 * front. When signed in it keeps them until another tab is, since a pairing may start at any time.
 */
function connectToOwnHub(): (subscription: Subscription) => void {
  const hub = new Hub();
  const [key, thisTab] = [`${API_ADDRESS} front tab`, makeKey()];
  const noteIfInFront = (): void => void (document.hidden || save(key, thisTab));
  const mayListen = (): boolean => !document.hidden || (session !== null && load(key) === thisTab);
  noteIfInFront();
  document.addEventListener('visibilitychange', () =>
    document.hidden ? refollow() : noteIfInFront(),
  );
  addEventListener('storage', () => refollow());
  return (subscription) => hub.subscribe(pass, mayListen() ? subscription : NOTHING);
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

export function followAccount(follower: AccountFollower): void {
  accountFollower = follower;
}

/** The tournament's present state comes first, and again after each new connection. */
export function followTournament(follower: TournamentFollower, signal: AbortSignal): void {
  if (signal.aborted) return;
  tournamentFollowers = [follower, ...tournamentFollowers];
  signal.addEventListener('abort', () => {
    tournamentFollowers = tournamentFollowers.filter((other) => other !== follower);
    refollow();
  });
  refollow({ reconnect: true });
}

export function refollow({ reconnect = false } = {}): void {
  const ids = [...new Set(followers.flatMap((follower) => follower.gameIds()))];
  const tournaments = [...new Set(tournamentFollowers.map(({ id }) => id))];
  const withResults = tournamentFollowers.flatMap(({ id, onlyPairings }) =>
    onlyPairings ? [] : id,
  );
  subscribe({ api: API_ADDRESS, ids, token: session?.token, tournaments, withResults, reconnect });
}

function pass(event: HubEvent): void {
  const news = 'event' in event ? event.event : event;
  if ('serverTime' in news) noteServerTime(news.serverTime);
  if (event.type === 'account') return accountFollower(event.token, event.event);
  if (event.type === 'tournament') return passToTournament(event.id, event.event);
  for (const follower of followers) {
    const ids = follower.gameIds();
    if (event.type === 'message' && ids.includes(event.game.id)) follower.onGame(event);
    if (event.type === 'deleted' && ids.includes(event.id)) follower.onDeleted(event.id);
    // An unknown id is reported before the stream has opened.
    if (event.type !== 'deleted') follower.onConnection(event.type !== 'disconnected');
  }
}

function passToTournament(id: string, event: TournamentEvent): void {
  // A follower that goes to another screen ends the others, which must then hear nothing more.
  for (const follower of tournamentFollowers)
    if (follower.id === id && tournamentFollowers.includes(follower)) follower.hear(event);
}

addEventListener('online', () => refollow({ reconnect: true }));
addEventListener('offline', () => {
  pass({ type: 'disconnected' });
  for (const { hear } of tournamentFollowers) hear({ type: 'disconnected' });
});
addEventListener('pageshow', ({ persisted }) => persisted && refollow({ reconnect: true }));
addEventListener('pagehide', () => subscribe(NOTHING));
document.addEventListener('visibilitychange', () => {
  if (!document.hidden) refollow({ reconnect: true });
});
