import { BatchedReader } from '../database/batched-reader';
import type { Connection } from '../database/connection';
import { rowsStatement } from '../database/json-rows';

/** Reads games' versions by id. A server that shares its database compares them with its cache. */
export function versionReader({ dialect, reader }: Connection): BatchedReader<number> {
  const select = rowsStatement<{ id: string }, { id: string; version: number | bigint }>(
    dialect,
    'Game',
    ['id'],
    (given) => `SELECT "id", "version" FROM "Game" WHERE "id" ${dialect.isOneOf(given)}`,
  );
  return new BatchedReader(async (ids) => {
    const rows = await select(
      reader,
      ids.map((id) => ({ id })),
    );
    return rows.map(({ id, version }) => [id, Number(version)]);
  });
}
