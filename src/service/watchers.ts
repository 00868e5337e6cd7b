import type { Game } from '../game/game';
import type { Cancel } from './time';

/** Gets a game's durable state, perhaps one that it has seen; null once the game is deleted. */
export type Watcher = (game: Game | null) => void;

export class Watchers {
  private readonly byGame = new Map<string, Set<Watcher>>();

  add(id: string, watcher: Watcher): Cancel {
    const watchers = this.byGame.get(id) ?? new Set();
    this.byGame.set(id, watchers.add(watcher));
    return () => {
      if (watchers.delete(watcher) && watchers.size === 0) this.byGame.delete(id);
    };
  }

  has(id: string): boolean {
    return this.byGame.has(id);
  }

  ids(): string[] {
    return [...this.byGame.keys()];
  }

  tell(id: string, game: Game | null): void {
    this.byGame.get(id)?.forEach((watcher) => watcher(game));
  }
}
