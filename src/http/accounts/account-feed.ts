import type { GameSummary } from '../../game/view';
import type { Time } from '../../service/time';
import type { Feed } from '../event-stream';
import { deletedEvent } from '../games/feeds';

/** The games of one account. A slow reader skips states, but always gets the latest. */
export class AccountFeed implements Feed {
  private readonly changed = new Map<string, GameSummary>();
  private readonly deleted: string[] = [];
  private hasStarted = false;

  constructor(private readonly time: Time) {}

  /** Null means that the game was deleted. */
  update(id: string, game: GameSummary | null): void {
    if (game) return void this.changed.set(id, game);
    this.changed.delete(id);
    this.deleted.push(id);
  }

  next(): string | null {
    // The first message is sent even if it holds no game.
    if (this.changed.size > 0 || !this.hasStarted) {
      const data = JSON.stringify({
        games: [...this.changed.values()],
        serverTime: this.time.now(),
      });
      this.changed.clear();
      this.hasStarted = true;
      return `data: ${data}\n\n`;
    }
    const id = this.deleted.shift();
    return id === undefined ? null : deletedEvent(id);
  }

  isOver(): boolean {
    return false;
  }
}
