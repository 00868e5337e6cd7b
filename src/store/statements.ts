/**
 * The write path's multi-row statements. Each takes all its rows as one JSON parameter, which
 * costs a fraction of Prisma's `createMany` and an update a game. Their text is fixed at start.
 */
import type { Dialect, Transaction } from './connection';
import type { Event as EventRow } from './generated/sqlite/client';
import type { Facets, NewGameRow, Plain, Progress } from './rows';

type Columns<Row> = Record<keyof Row & string, 'INTEGER' | 'BIGINT' | 'BOOLEAN' | 'TEXT'>;
type Statement<Row, Returned = never> = (
  tx: Transaction,
  rows: readonly Row[],
) => Promise<Returned[]>;
type Keyed<Row> = Row & { key: number };

const PROGRESS: Columns<Progress> = { version: 'INTEGER', standing: 'TEXT', dueAt: 'BIGINT' };

const FACETS: Columns<Facets> = {
  status: 'TEXT',
  winner: 'TEXT',
  name1: 'TEXT',
  name2: 'TEXT',
  tokenHash1: 'TEXT',
  tokenHash2: 'TEXT',
};

const GAME: Columns<NewGameRow> = {
  id: 'TEXT',
  format: 'INTEGER',
  settings: 'TEXT',
  createdAt: 'BIGINT',
  fingerprint: 'TEXT',
  requestHash: 'TEXT',
  listed: 'BOOLEAN',
  rules: 'TEXT',
  opening: 'TEXT',
  ...PROGRESS,
  ...FACETS,
};

const EVENT: Columns<EventRow> = {
  gameKey: 'INTEGER',
  version: 'INTEGER',
  format: 'INTEGER',
  type: 'TEXT',
  seat: 'INTEGER',
  at: 'BIGINT',
  point: 'TEXT',
  details: 'TEXT',
  keyHash: 'TEXT',
  requestHash: 'TEXT',
};

export interface Statements {
  /** Gives the games whose fingerprint was free. */
  readonly insertGames: Statement<NewGameRow, { key: number | bigint; id: string }>;
  /** Gives the games that stood one version below. */
  readonly advanceGames: Statement<Keyed<Progress>, { key: number | bigint }>;
  readonly updateFacets: Statement<Keyed<Facets>>;
  readonly insertEvents: Statement<Plain<EventRow>>;
}

const names = (columns: object): string =>
  Object.keys(columns)
    .map((name) => `"${name}"`)
    .join(', ');

const assignments = (columns: object): string =>
  Object.keys(columns)
    .map((name) => `"${name}" = given."${name}"`)
    .join(', ');

export function makeStatements({ jsonRows, lockInKeyOrder }: Dialect): Statements {
  function statement<Row, Returned>(
    columns: Columns<Row>,
    around: (given: string) => string,
  ): Statement<Row, Returned> {
    const order = Object.keys(columns) as (keyof Row & string)[];
    const fields = order.map(
      (name, index) => `CAST(value ->> ${index} AS ${columns[name]}) AS "${name}"`,
    );
    const sql = around(`SELECT ${fields.join(', ')} FROM ${jsonRows}`);
    return async (tx, rows) =>
      rows.length === 0
        ? []
        : tx.$queryRawUnsafe<Returned[]>(
            sql,
            JSON.stringify(rows.map((row) => order.map((name) => row[name]))),
          );
  }

  return {
    insertGames: statement(
      GAME,
      // SQLite needs a WHERE to tell this ON from a join's.
      (given) => `INSERT INTO "Game" (${names(GAME)}) ${given} WHERE true
        ON CONFLICT ("fingerprint") DO NOTHING RETURNING "key", "id"`,
    ),
    advanceGames: statement(
      { key: 'INTEGER', ...PROGRESS },
      (
        given,
      ) => `UPDATE "Game" SET ${assignments(PROGRESS)} FROM (${lockInKeyOrder(given)}) AS given
        WHERE "Game"."key" = given."key" AND "Game"."version" = given."version" - 1 RETURNING "Game"."key"`,
    ),
    updateFacets: statement(
      { key: 'INTEGER', ...FACETS },
      (given) =>
        `UPDATE "Game" SET ${assignments(FACETS)} FROM (${given}) AS given WHERE "Game"."key" = given."key"`,
    ),
    insertEvents: statement<Plain<EventRow>, never>(
      EVENT,
      (given) => `INSERT INTO "Event" (${names(EVENT)}) ${given}`,
    ),
  };
}
