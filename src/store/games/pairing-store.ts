import { type Connection, failAsUnavailable } from '../database/connection';
import type { GameHeader } from '../../game/view';
import { HEADER_COLUMNS, type KeyRecord, parseHeader } from './rows';

export interface Pool {
  /** The number of the last game ever made in the pool, or 0. */
  readonly lastNumber: number;
  /** The longest wait first. */
  readonly waiting: readonly GameHeader[];
}

/** A repeat comes within moments, so it is looked for among this many of the account's newest games. */
const GAMES_SEARCHED = 50;
const KEY_COLUMNS = { keyHash: true, requestHash: true } as const;

/** Reads the games that wait for an opponent. Their rows are written along with the games. */
export class PairingStore {
  constructor(private readonly connection: Connection) {}

  /** The idempotency keys with which the account's newest games were made by a pairing, or joined. */
  async recentKeys(account: string): Promise<(KeyRecord & { readonly id: string })[]> {
    const events = { where: { version: 1 }, select: KEY_COLUMNS };
    const seats = await this.connection.reader.accountSeat
      .findMany({
        where: { account },
        select: { game: { select: { id: true, pairing: { select: KEY_COLUMNS }, events } } },
        orderBy: [{ createdAt: 'desc' }, { gameKey: 'desc' }],
        take: GAMES_SEARCHED,
      })
      .catch(failAsUnavailable);
    return seats
      .flatMap(({ game }) => game ?? [])
      .flatMap(({ id, pairing, events }) => [...events, pairing].map((row) => ({ id, ...row })))
      .flatMap(({ id, keyHash, requestHash }) =>
        keyHash && requestHash ? { id, keyHash, requestHash } : [],
      );
  }

  /** The number is read first, so every game up to it that is still waiting is in the list. */
  async read(pool: string): Promise<Pool> {
    const { pairing } = this.connection.reader;
    const last = await pairing
      .findFirst({ where: { pool }, orderBy: { number: 'desc' } })
      .catch(failAsUnavailable);
    const rows = await pairing
      .findMany({
        where: { pool, isWaiting: true },
        select: { game: { select: HEADER_COLUMNS } },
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
