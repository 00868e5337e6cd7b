/** Work that must follow a commit, even if the server dies just after it. */
import type { GameScore } from '../../tournament/board-results';
import { type Connection, failAsUnavailable, type Transaction } from '../database/connection';
import { MAX_INTEGER } from '../database/cursors';
import { rowsStatement, type Statement } from '../database/json-rows';
import type { WriteQueue } from '../database/write-queue';
import type { RatedGame } from '../ratings/rated-game';

/** What each kind of work needs. These are stored, so fields may be added but not changed. */
interface Payloads {
  explore_game: { readonly gameKey: number };
  rate_game: RatedGame;
  score_game: GameScore;
  index_game: { readonly key: number };
  /** By id, because a copy of the database may give a deleted study's key to a new one. */
  sweep_nodes: { readonly studyId: string; readonly numbers: readonly number[] };
  end_games: { readonly account: string; readonly deletedAt: number };
}

export type OutboxKind = keyof Payloads;

export interface OutboxItem<Kind extends OutboxKind> {
  readonly key: number;
  readonly payload: Payloads[Kind];
}

/** Call it in the transaction that makes the work necessary. */
export async function addToOutbox<Kind extends OutboxKind>(
  tx: Transaction,
  kind: Kind,
  payloads: readonly Payloads[Kind][],
): Promise<void> {
  const data = payloads.map((payload) => ({ kind, payload: JSON.stringify(payload) }));
  if (data.length > 0) await tx.outbox.createMany({ data });
}

export class OutboxStore {
  private readonly deleteRows: Statement<{ key: number }, { key: number | bigint }>;

  constructor(
    private readonly connection: Connection,
    private readonly queue: WriteQueue,
  ) {
    this.deleteRows = rowsStatement(
      connection.dialect,
      'Outbox',
      ['key'],
      (given) =>
        `DELETE FROM "Outbox" WHERE "key" ${connection.dialect.isOneOf(given)} RETURNING "key"`,
    );
  }

  async oldest<Kind extends OutboxKind>(kind: Kind, take: number): Promise<OutboxItem<Kind>[]> {
    const rows = await this.connection.reader.outbox
      .findMany({ where: { kind }, orderBy: { key: 'asc' }, take })
      .catch(failAsUnavailable);
    return rows.map(({ key, payload }) => ({
      key,
      payload: JSON.parse(payload) as Payloads[Kind],
    }));
  }

  async has({ key }: OutboxItem<OutboxKind>): Promise<boolean> {
    const rows = await this.connection.reader.$queryRaw<unknown[]>`
      SELECT "key" FROM "Outbox" WHERE "key" = ${key}`.catch(failAsUnavailable);
    return rows.length > 0;
  }

  /** How many items wait. It takes time for each one, up to `limit`. */
  async count(kind: OutboxKind, limit = MAX_INTEGER): Promise<number> {
    const [{ items }] = await this.connection.reader.$queryRaw<{ items: bigint }[]>`
      SELECT count(*) AS "items" FROM (SELECT 1 FROM "Outbox" WHERE "kind" = ${kind} ORDER BY "key" LIMIT ${limit}) AS waiting`.catch(
      failAsUnavailable,
    );
    return Number(items);
  }

  /** The key of the latest item that waits, or 0. Keys grow by one with each item of any kind. */
  async newestKey(): Promise<number> {
    const [{ key }] = await this.connection.reader.$queryRaw<{ key: bigint | number | null }[]>`
      SELECT max("key") AS "key" FROM "Outbox"`.catch(failAsUnavailable);
    return Number(key);
  }

  /**
   * Deletes the items, and in the same transaction runs `effect` on those that it did delete. Of
   * several servers only one can delete a row, so the effect happens exactly once.
   */
  async consume<Kind extends OutboxKind>(
    items: readonly OutboxItem<Kind>[],
    effect?: (tx: Transaction, payloads: Payloads[Kind][]) => Promise<void>,
  ): Promise<void> {
    await this.queue.transaction(async (tx) => {
      const deleted = new Set((await this.deleteRows(tx, items)).map(({ key }) => Number(key)));
      if (deleted.size === 0) return null;
      const payloads = items.filter(({ key }) => deleted.has(key)).map(({ payload }) => payload);
      await effect?.(tx, payloads);
      return deleted.size;
    });
  }
}
