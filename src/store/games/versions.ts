import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Connection, failAsUnavailable } from '../database/connection';
import { rowsStatement, type Statement } from '../database/json-rows';

type Versions = ReadonlyMap<string, number>;

/**
 * Reads games' versions, which a server that shares its database compares with its cache. All the
 * calls in one turn of the event loop share a query. The query starts after the last of them, so
 * each sees every write that was committed before it asked.
 */
export class VersionReader {
  private readonly select: Statement<{ id: string }, { id: string; version: number | bigint }>;
  private next: { readonly ids: Set<string>; readonly versions: Promise<Versions> } | null = null;

  constructor(private readonly connection: Connection) {
    this.select = rowsStatement(
      connection.dialect,
      'Game',
      ['id'],
      (given) => `SELECT "id", "version" FROM "Game" WHERE "id" IN (${given})`,
    );
  }

  async read(id: string): Promise<number | null> {
    if (!this.next) {
      const ids = new Set<string>();
      this.next = { ids, versions: this.readSoon(ids) };
    }
    this.next.ids.add(id);
    return (await this.next.versions).get(id) ?? null;
  }

  private async readSoon(ids: ReadonlySet<string>): Promise<Versions> {
    await nextTurn();
    this.next = null;
    const rows = await this.select(
      this.connection.reader,
      [...ids].map((id) => ({ id })),
    ).catch(failAsUnavailable);
    return new Map(rows.map(({ id, version }) => [id, Number(version)]));
  }
}
