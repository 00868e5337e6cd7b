import type { Rating } from '../../rating/rating';
import { type Connection, failAsUnavailable } from '../database/connection';
import { decodeCursor, encodeCursor } from '../database/cursors';
import type { WriteQueue } from '../database/write-queue';
import type { OutboxStore } from '../jobs/outbox-store';
import { gameCounter } from './count-games';
import { type LeaderboardQuery, listLeaders } from './leaderboard';
import { parseRating } from './rating-rows';

/** Live moves wait while a batch is counted. */
const GAMES_PER_COMMIT = 25;

export interface RatingChange {
  readonly account: string;
  readonly at: bigint;
  readonly before: number;
  readonly rating: number;
  readonly deviation: number;
}

export class RatingStore {
  private readonly countGames: ReturnType<typeof gameCounter>;

  constructor(
    private readonly connection: Connection,
    private readonly queue: WriteQueue,
    private readonly outbox: OutboxStore,
  ) {
    this.countGames = gameCounter(connection.dialect);
  }

  /** Counts the oldest finished games that have not been counted. False if there were none. */
  async countSome(): Promise<boolean> {
    const items = await this.outbox.oldest('rate_game', GAMES_PER_COMMIT);
    if (items.length > 0) await this.outbox.consume(items, this.countGames);
    return items.length > 0;
  }

  /** By rule set. */
  async ofAccount(account: string): Promise<Map<string, Rating>> {
    const rows = await this.connection.reader.rating
      .findMany({ where: { account }, orderBy: { rules: 'asc' } })
      .catch(failAsUnavailable);
    return new Map(rows.map((row) => [row.rules, parseRating(row)]));
  }

  /** By username. An account that has no rating in this rule set is left out. */
  async inRuleSet(rules: string, usernames: string[]): Promise<Map<string, Rating>> {
    const rows = await this.connection.reader.rating
      .findMany({ where: { rules, account: { in: usernames } } })
      .catch(failAsUnavailable);
    return new Map(rows.map((row) => [row.account, parseRating(row)]));
  }

  /** Empty until the game is counted. */
  changesOf(gameId: string): Promise<RatingChange[]> {
    return this.connection.reader.ratingChange
      .findMany({ where: { gameId } })
      .catch(failAsUnavailable);
  }

  /** Newest first. */
  async history(
    account: string,
    { rules, limit, cursor }: { rules: string; limit: number; cursor?: string },
  ): Promise<{ changes: RatingChange[]; nextCursor: string | null }> {
    const parseNumber = (place: string): number | null =>
      /^\d{1,9}$/.test(place) ? Number(place) : null;
    const lt = cursor === undefined ? undefined : decodeCursor(cursor, parseNumber);
    const rows = await this.connection.reader.ratingChange
      .findMany({
        where: { account, rules, number: { lt } },
        orderBy: { number: 'desc' },
        take: limit + 1,
      })
      .catch(failAsUnavailable);
    const nextCursor = rows.length > limit ? encodeCursor(String(rows[limit - 1].number)) : null;
    return { changes: rows.slice(0, limit), nextCursor };
  }

  leaders(query: LeaderboardQuery, now: number): ReturnType<typeof listLeaders> {
    return listLeaders(this.connection.reader, query, now);
  }

  /** Takes the ratings that idle weeks have made provisional out of the leaderboard's index. */
  async markProvisional(now: number): Promise<void> {
    const where = { isEstablished: true, establishedUntil: { lte: now } };
    if (!(await this.connection.reader.rating.findFirst({ where }).catch(failAsUnavailable)))
      return;
    await this.queue.transaction((tx) =>
      tx.rating.updateMany({ where, data: { isEstablished: false } }),
    );
  }
}
