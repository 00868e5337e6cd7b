/**
 * Statements that take all their rows as one JSON parameter. That costs a fraction of Prisma's
 * `createMany` or of an update for each row, and there is no limit on parameters to stay under.
 */
import type { Dialect, Transaction } from './connection';
import { type Table, type TableName, TABLES } from './tables';

export type Statement<Row, Returned = never> = (
  tx: Transaction,
  rows: readonly Row[],
) => Promise<Returned[]>;

export const columnList = (columns: readonly string[]): string =>
  columns.map((name) => `"${name}"`).join(', ');

/**
 * Prepares a statement for many rows. `makeSql` is given a subquery that selects those rows, with
 * the named columns, and returns the whole statement. The columns have their types from `tables`.
 */
export function rowsStatement<Row, Returned = never>(
  { jsonRows }: Dialect,
  tables: TableName | readonly TableName[],
  columns: readonly (keyof Row & string)[],
  makeSql: (given: string) => string,
): Statement<Row, Returned> {
  const types: Table['columns'] = Object.fromEntries(
    [tables].flat().flatMap((table) => Object.entries(TABLES[table].columns)),
  );
  // PostgreSQL's REAL has only 32 bits.
  const typeOf = (name: string): string => types[name].replace('REAL', 'DOUBLE PRECISION');
  const fields = columns.map(
    (name, index) => `CAST(value ->> ${index} AS ${typeOf(name)}) AS "${name}"`,
  );
  const sql = makeSql(`SELECT ${fields.join(', ')} FROM ${jsonRows}`);
  // A number would round a big integer, so it travels as text.
  const cell = (value: unknown): unknown => (typeof value === 'bigint' ? String(value) : value);
  return async (tx, rows) =>
    rows.length === 0
      ? []
      : tx.$queryRawUnsafe<Returned[]>(
          sql,
          JSON.stringify(rows.map((row) => columns.map((name) => cell(row[name])))),
        );
}

/** Inserts rows that have a value for every column. */
export function insertStatement<Row>(dialect: Dialect, table: TableName): Statement<Row> {
  const columns = Object.keys(TABLES[table].columns) as (keyof Row & string)[];
  return rowsStatement<Row>(
    dialect,
    table,
    columns,
    (given) => `INSERT INTO "${table}" (${columnList(columns)}) ${given}`,
  );
}

/**
 * Inserts the rows whose `unique` column is not taken, or without one, those that break no unique key
 * at all. It gives the `returning` columns of the rows that it inserted. A counter fills itself in.
 */
export function insertUnlessTakenStatement<Row, Returned>(
  dialect: Dialect,
  table: TableName,
  returning: readonly (keyof Returned & string)[],
  unique?: keyof Row & string,
): Statement<Row, Returned> {
  const { columns: types, primaryKey, hasCounter }: Table = TABLES[table];
  const columns = Object.keys(types).filter((name) => !(hasCounter && name === primaryKey[0]));
  return rowsStatement<Row, Returned>(
    dialect,
    table,
    columns as (keyof Row & string)[],
    // SQLite needs a WHERE to tell this ON from a join's.
    (given) => `INSERT INTO "${table}" (${columnList(columns)}) ${given} WHERE true
      ON CONFLICT ${unique ? `("${unique}")` : ''} DO NOTHING RETURNING ${columnList(returning)}`,
  );
}

/** Like `insertStatement`, but a row replaces the one that has its primary key. */
export function upsertStatement<Row>(dialect: Dialect, table: TableName): Statement<Row> {
  const { columns: types, primaryKey }: Table = TABLES[table];
  const columns = Object.keys(types) as (keyof Row & string)[];
  const updates = columns
    .filter((name) => !primaryKey.includes(name))
    .map((name) => `"${name}" = excluded."${name}"`);
  return rowsStatement<Row>(
    dialect,
    table,
    columns,
    (given) => `INSERT INTO "${table}" (${columnList(columns)}) ${given} WHERE true
      ON CONFLICT (${columnList(primaryKey)}) DO UPDATE SET ${updates.join(', ')}`,
  );
}
