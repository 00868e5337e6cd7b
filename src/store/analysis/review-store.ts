import { type Connection, failAsUnavailable } from '../database/connection';
import { rowsStatement, type Statement } from '../database/json-rows';
import type { WriteQueue } from '../database/write-queue';
import { type NewPuzzle, replacePuzzles } from '../puzzles/puzzle-rows';

/** Reviews as JSON, by game and by the version of the engine that made them. */
export class ReviewStore {
  private readonly lockGame: Statement<{ key: number }, { key: number }>;

  constructor(
    private readonly connection: Connection,
    private readonly queue: WriteQueue,
  ) {
    const { isOneOf, lockRows } = connection.dialect;
    this.lockGame = rowsStatement(
      connection.dialect,
      'Game',
      ['key'],
      (given) => `SELECT "key" FROM "Game" WHERE "key" ${isOneOf(given)} ${lockRows}`,
    );
  }

  async load<Review>(gameKey: number, engineVersion: number): Promise<Review | null> {
    const row = await this.connection.reader.review
      .findUnique({ where: { gameKey_engineVersion: { gameKey, engineVersion } } })
      .catch(failAsUnavailable);
    return row && (JSON.parse(row.body) as Review);
  }

  /** Those of the games that have a review of this version or a later one. */
  async reviewedAmong(ids: readonly string[], engineVersion: number): Promise<Set<string>> {
    const games = await this.connection.reader.game
      .findMany({
        where: {
          id: { in: [...ids] },
          reviews: { some: { engineVersion: { gte: engineVersion } } },
        },
        select: { id: true },
      })
      .catch(failAsUnavailable);
    return new Set(games.map(({ id }) => id));
  }

  /**
   * Stores a review with its puzzles, in place of those of older versions, and gives the review that
   * is stored. That is another server's, if it stored one first.
   */
  async save<Review>(
    gameKey: number,
    engineVersion: number,
    { review, puzzles }: { review: Review; puzzles: readonly NewPuzzle[] },
  ): Promise<Review> {
    const body = JSON.stringify(review);
    await this.queue.transaction(async (tx) => {
      // The game may be gone. If not, the lock keeps others from deleting it or storing a review.
      if ((await this.lockGame(tx, [{ key: gameKey }])).length === 0) return null;
      const rows = await tx.review.findMany({
        where: { gameKey },
        select: { engineVersion: true },
      });
      const versions = rows.map((row) => row.engineVersion);
      if (versions.includes(engineVersion)) return null;
      await tx.review.deleteMany({ where: { gameKey, engineVersion: { lt: engineVersion } } });
      await tx.review.createMany({ data: { gameKey, engineVersion, body } });
      // During an upgrade, a server with a later engine may have found the puzzles already.
      if (versions.every((version) => version < engineVersion))
        await replacePuzzles(tx, gameKey, puzzles);
      return true;
    });
    return (await this.load<Review>(gameKey, engineVersion)) ?? review;
  }
}
