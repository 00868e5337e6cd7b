/** Counting rated games, and reading ratings. */
import { Refusal } from '../../errors/refusal';
import { type Game, isoTime } from '../../game/game';
import { type BySeat, bySeat } from '../../game/seat';
import { type RatingView, viewRating } from '../../rating/rating';
import type { LeaderboardQuery } from '../../store/ratings/leaderboard';
import { ratedGameOf } from '../../store/ratings/rated-game';
import type { Store } from '../../store/store';
import { LONGEST_WAIT_MS } from '../games/queries';
import { Chore } from '../jobs/chore';
import type { ThrottledLog } from '../throttled-log';
import { type Time, within } from '../time';

/** A game is counted as soon as it ends. This finds those whose server died first. */
export const RATING_SWEEP_MS = 2000;

type Change = { readonly before: number; readonly after: number } | null;

interface HistoryPage {
  readonly history: readonly { at: string; rating: number; deviation: number }[];
  readonly nextCursor: string | null;
}

interface LeaderboardPage {
  readonly accounts: readonly (RatingView & { rank: number; username: string; bot: boolean })[];
  readonly nextCursor: string | null;
}

export class Ratings {
  readonly counting: Chore;

  constructor(
    private readonly store: Store,
    private readonly time: Time,
    log: ThrottledLog,
  ) {
    const step = (): Promise<boolean> => store.ratings.countSome();
    this.counting = new Chore('count rated games', RATING_SWEEP_MS, step, time, log);
  }

  /** Call it after each commit to a game. */
  noteChange(game: Game): void {
    if (game.settings.rated && game.result) void this.counting.run();
  }

  /** What a game did to its players' ratings. It waits until the game is counted. */
  async ofGame(game: Game): Promise<BySeat<Change>> {
    if (!game.result)
      throw new Refusal('game_not_finished', 'A game changes ratings once it is over.');
    const rated = ratedGameOf(game);
    if (!rated) return bySeat(() => null);
    let changes = await this.store.ratings.changesOf(game.id);
    if (changes.length === 0) {
      await within(this.time, LONGEST_WAIT_MS, this.counting.run());
      changes = await this.store.ratings.changesOf(game.id);
    }
    return bySeat((seat) => {
      const change = changes.find(({ account }) => account === rated.accounts[seat]);
      if (change) return { before: Math.round(change.before), after: Math.round(change.rating) };
      throw new Refusal('unavailable', 'This game has not been counted yet. Try again shortly.', {
        kind: 'rating_pending',
      });
    });
  }

  async history(
    username: string,
    query: { rules: string; limit: number; cursor?: string },
  ): Promise<HistoryPage> {
    const { changes, nextCursor } = await this.store.ratings.history(username, query);
    const history = changes.map(({ at, rating, deviation }) => ({
      at: isoTime(Number(at)),
      rating: Math.round(rating),
      deviation: Math.round(deviation),
    }));
    return { history, nextCursor };
  }

  async leaderboard(query: LeaderboardQuery): Promise<LeaderboardPage> {
    const now = this.time.now();
    const { leaders, nextCursor } = await this.store.ratings.leaders(query, now);
    const accounts = leaders.map(({ rating, ...who }) => ({ ...who, ...viewRating(rating, now) }));
    return { accounts, nextCursor };
  }
}
