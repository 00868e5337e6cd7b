import { type Connection, failAsUnavailable } from '../database/connection';
import type { GameHeader } from '../../game/view';
import { parseHeader } from './rows';

export interface Pool {
  /** The number of the last game ever made in the pool, or 0. */
  readonly lastNumber: number;
  /** The longest wait first. */
  readonly waiting: readonly GameHeader[];
}

/** Reads the games that wait for an opponent. Their rows are written along with the games. */
export class PairingStore {
  constructor(private readonly connection: Connection) {}

  /** The number is read first, so every game up to it that is still waiting is in the list. */
  async read(pool: string): Promise<Pool> {
    const { pairing } = this.connection.reader;
    const last = await pairing
      .findFirst({ where: { pool }, orderBy: { number: 'desc' } })
      .catch(failAsUnavailable);
    const rows = await pairing
      .findMany({
        where: { pool, isWaiting: true },
        select: { game: { select: { id: true, format: true, settings: true, createdAt: true } } },
        orderBy: { number: 'asc' },
      })
      .catch(failAsUnavailable);
    return {
      lastNumber: last?.number ?? 0,
      // A game can be deleted between Prisma's two queries.
      waiting: rows.flatMap(({ game }) => (game ? parseHeader(game) : [])),
    };
  }
}
