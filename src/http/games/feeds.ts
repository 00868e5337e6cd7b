/** What the event streams send. A feed holds only the latest state of a game, so a slow reader costs no memory. */
import { type Game, versionOf } from '../../game/game';
import { viewEvents } from '../../game/view';
import type { Time } from '../../service/time';
import type { Feed } from '../event-stream';
import { gameJson } from './send-game';

const gameAndTime = (game: Game, time: Time): string =>
  `"game":${gameJson(game).toString()},"serverTime":${time.now()}`;

export const deletedEvent = (id: string): string =>
  `event: deleted\ndata: ${JSON.stringify({ id })}\n\n`;

/** Every event of one game, once and in order. A slow reader gets those that it missed in one message. */
export class GameFeed implements Feed {
  private unsent: Game | null = null;
  private hasEnded = false;

  constructor(
    private readonly time: Time,
    private sentVersion: number,
  ) {}

  /** Null means that the game was deleted. */
  update(game: Game | null): void {
    this.unsent = game;
    this.hasEnded = !game || game.result !== null;
  }

  next(): string | null {
    const game = this.unsent;
    if (!game) return null;
    const events = JSON.stringify(viewEvents(game, this.sentVersion));
    [this.unsent, this.sentVersion] = [null, versionOf(game)];
    return `id: ${versionOf(game)}\ndata: {"events":${events},${gameAndTime(game, this.time)}}\n\n`;
  }

  isOver(): boolean {
    return this.hasEnded;
  }
}

/** The states of several games. A slow reader skips states, but always gets the latest. */
export class GamesFeed implements Feed {
  private readonly unsent = new Map<string, Game | null>();
  private readonly unfinished: Set<string>;

  constructor(
    private readonly time: Time,
    ids: readonly string[],
  ) {
    this.unfinished = new Set(ids);
  }

  /** Null means that the game was deleted. */
  update(id: string, game: Game | null): void {
    this.unsent.set(id, game);
    if (!game || game.result) this.unfinished.delete(id);
  }

  next(): string | null {
    for (const [id, game] of this.unsent) {
      this.unsent.delete(id);
      if (!game) return deletedEvent(id);
      const [lastEvent = null] = viewEvents(game, Math.max(0, versionOf(game) - 1));
      return `data: {"lastEvent":${JSON.stringify(lastEvent)},${gameAndTime(game, this.time)}}\n\n`;
    }
    return null;
  }

  isOver(): boolean {
    return this.unfinished.size === 0;
  }
}
