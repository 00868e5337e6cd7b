import type { GameSummary } from '../../game/view';

/** An older state can arrive only moments after a game's end, so the latest endings are enough to remember. */
const REMEMBERED_ENDINGS = 200;

/** What one stream has been told of each game, so that no state comes twice and versions never go back. */
export class SeenGames {
  private readonly versions = new Map<string, number>();
  private readonly ended = new Set<string>();

  /** Gives whether this state is news. `game` is null once it is deleted, which is news only for an unfinished game. */
  note(id: string, game: GameSummary | null): boolean {
    if (!game) return this.versions.delete(id);
    if (this.ended.has(id) || game.version <= (this.versions.get(id) ?? -1)) return false;
    if (game.result) {
      this.versions.delete(id);
      const [oldest] = this.ended.add(id);
      if (this.ended.size > REMEMBERED_ENDINGS) this.ended.delete(oldest);
    } else {
      this.versions.set(id, game.version);
    }
    return true;
  }

  unfinishedIds(): string[] {
    return [...this.versions.keys()];
  }
}
