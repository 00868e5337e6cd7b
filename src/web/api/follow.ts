/** Follows a game to its end, through dropped connections and restarts. */
import { pause } from '../timers';
import { API_ADDRESS } from './address';
import { readGame } from './reading';
import { Refused } from './request';
import { noteServerTime } from './server-time';
import type { Game, GameEvent, StreamMessage } from './types';

export interface Follower {
  readonly game: Game;
  update(game: Game, events?: readonly GameEvent[]): void;
  setConnected(isConnected: boolean): void;
}

const REOPEN_MS = 1000;

/**
 * `EventSource` gives up for good on a proxy's 502 and never says why it failed. So a broken stream
 * is replaced, after a plain read that can tell a deleted game from an absent server.
 */
export async function follow(follower: Follower, signal: AbortSignal): Promise<void> {
  while (!follower.game.result) {
    await listen(follower, signal);
    if (follower.game.result) break;
    await pause(REOPEN_MS * (1 + Math.random()), signal);
    try {
      follower.update(await readGame(follower.game.id, signal));
    } catch (error) {
      if (error instanceof Refused && error.code === 'game_not_found') throw error;
    }
  }
  follower.setConnected(true);
}

/** Resolves when this one stream is of no more use. */
function listen(follower: Follower, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const { id, version } = follower.game;
  const stream = new EventSource(
    `${API_ADDRESS}/games/${encodeURIComponent(id)}/events?after=${version}`,
  );
  const listening = new AbortController();
  return new Promise((resolve) => {
    const close = (): void => {
      stream.close();
      listening.abort();
      resolve();
    };
    stream.onmessage = ({ data }: MessageEvent<string>): void => {
      const { game, events, serverTime } = JSON.parse(data) as StreamMessage;
      noteServerTime(serverTime);
      follower.setConnected(true);
      follower.update(game, events);
      if (game.result) close();
    };
    stream.onerror = (): void => {
      follower.setConnected(false);
      close();
    };
    // After a sleep or a change of network, a stream can be dead without having failed.
    const options = { signal: listening.signal };
    addEventListener('online', close, options);
    document.addEventListener('visibilitychange', () => document.hidden || close(), options);
    signal.addEventListener('abort', close, options);
  });
}
