import { BatchedReader } from '../database/batched-reader';
import type { Connection, Dialect } from '../database/connection';
import { rowsStatement, type Statement } from '../database/json-rows';

export type SelectVersions = Statement<{ id: string }, { id: string; version: number | bigint }>;

const selectVersions = (dialect: Dialect, ending = ''): SelectVersions =>
  rowsStatement(
    dialect,
    'Game',
    ['id'],
    (given) => `SELECT "id", "version" FROM "Game" WHERE "id" ${dialect.isOneOf(given)} ${ending}`,
  );

/** Gives games' versions, and locks the games in the order in which moves lock them. */
export const gameLocker = (dialect: Dialect): SelectVersions =>
  selectVersions(dialect, `ORDER BY "key" ${dialect.lockRows}`);

/** Reads games' versions by id. A server that shares its database compares them with its cache. */
export function versionReader({ dialect, reader }: Connection): BatchedReader<number> {
  const select = selectVersions(dialect);
  return new BatchedReader(async (ids) => {
    const rows = await select(
      reader,
      ids.map((id) => ({ id })),
    );
    return rows.map(({ id, version }) => [id, Number(version)]);
  });
}
