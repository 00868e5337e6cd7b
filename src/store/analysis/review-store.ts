import { type Connection, failAsUnavailable } from '../database/connection';
import { singleWrite, type WriteQueue } from '../database/write-queue';

/** Reviews as JSON, by game and by the version of the engine that made them. */
export class ReviewStore {
  constructor(
    private readonly connection: Connection,
    private readonly queue: WriteQueue,
  ) {}

  async load<Review>(gameKey: number, engineVersion: number): Promise<Review | null> {
    const row = await this.connection.reader.review
      .findUnique({ where: { gameKey_engineVersion: { gameKey, engineVersion } } })
      .catch(failAsUnavailable);
    return row && (JSON.parse(row.body) as Review);
  }

  /**
   * Stores a review, and gives the one that is stored. That is another server's, if it stored one
   * first.
   */
  async save<Review>(gameKey: number, engineVersion: number, review: Review): Promise<Review> {
    // Raw SQL, because neither a second review nor a deleted game may fail the other writes of the batch.
    await this.queue.submit(
      singleWrite(
        (tx) => tx.$executeRaw`INSERT INTO "Review" ("gameKey", "engineVersion", "body")
        SELECT "key", CAST(${engineVersion} AS INTEGER), CAST(${JSON.stringify(review)} AS TEXT) FROM "Game" WHERE "key" = ${gameKey}
        ON CONFLICT DO NOTHING`,
      ),
    );
    return (await this.load<Review>(gameKey, engineVersion)) ?? review;
  }
}
