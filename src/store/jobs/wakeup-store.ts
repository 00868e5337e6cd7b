import { versionOf } from '../../game/game';
import { type Connection, failAsUnavailable } from '../database/connection';
import { singleWrite, type WriteQueue } from '../database/write-queue';
import type { StoredGame } from '../games/game-store';

/** Each game's `dueAt`: the time at which a server must look at it even if no request comes. */
export class WakeupStore {
  constructor(
    private readonly connection: Connection,
    private readonly queue: WriteQueue,
  ) {}

  /** The ids of the games that need the server by `time`, the most urgent first. */
  async dueBy(time: number, limit: number): Promise<string[]> {
    const rows = await this.connection.reader.game
      .findMany({
        where: { dueAt: { lte: time } },
        select: { id: true },
        orderBy: { dueAt: 'asc' },
        take: limit,
      })
      .catch(failAsUnavailable);
    return rows.map(({ id }) => id);
  }

  /** Takes over a game's overdue work until `dueAt`. False if it is not overdue, or another server was first. */
  async lease({ key, game }: StoredGame, now: number, dueAt: number | null): Promise<boolean> {
    const where = { key, version: versionOf(game), dueAt: { lte: now } };
    const write = singleWrite(
      async (tx) => (await tx.game.updateMany({ where, data: { dueAt } })).count,
    );
    return (await this.queue.submit(write)) === 1;
  }
}
