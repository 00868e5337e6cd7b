import { PrismaPg } from '@prisma/adapter-pg';
import type { ClientBase, PoolConfig } from 'pg';
import type { Connection, Source } from '../connection';
import * as postgres from '../../generated/postgres/client';
import type * as sqlite from '../../generated/sqlite/client';
import type { TableName } from '../tables';
import { inspectPostgres, migratePostgres } from './migrate';
import { PostgresNotices } from './notices';
import { limitIdleTransactions, limitStatements, DRIVER_TIMEOUT_MS, useSchema } from './session';
import { parsePostgresUrl } from './url';

const READ_CONNECTIONS = 8;
/**
 * PostgreSQL's codes for a deadlock, a serialisation failure, and a foreign key whose game was
 * deleted meanwhile.
 */
const CONFLICTS = ['40P01', '40001', '23503'];

interface DriverError {
  readonly cause?: { readonly originalCode?: string };
}

/** Prisma passes the driver's error on as it is, or inside one of its own. */
function isConflict(error: unknown): boolean {
  const thrown = error as DriverError & { meta?: { driverAdapterError?: DriverError } };
  return CONFLICTS.includes((thrown.meta?.driverAdapterError ?? thrown).cause?.originalCode ?? '');
}

type Same<A, B> = [A, B] extends [B, A] ? true : false;
type PostgresModels = {
  [Name in TableName]: postgres.Prisma.TypeMap['model'][Name]['payload']['scalars'];
};
type SqliteModels = {
  [Name in TableName]: sqlite.Prisma.TypeMap['model'][Name]['payload']['scalars'];
};

/** The store is written against the SQLite client's types. This compiles only while the models agree. */
function asStoreClient(
  client: postgres.PrismaClient,
  _modelsAgree: Same<PostgresModels, SqliteModels>,
): sqlite.PrismaClient {
  return client as unknown as sqlite.PrismaClient;
}

/** The pool drops a broken connection by itself, and the query that needed it reports the error. */
function pooledClient(
  config: PoolConfig,
  schema: string,
  setUp: (session: ClientBase) => Promise<unknown>,
): sqlite.PrismaClient {
  const onConnect = async (session: ClientBase): Promise<void> => {
    await useSchema(session, schema);
    await setUp(session);
  };
  // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits this hook, though its type does not say so
  const adapter = new PrismaPg({ ...config, onConnect }, { schema });
  return asStoreClient(new postgres.PrismaClient({ adapter }), true);
}

export async function openPostgresSource(url: string): Promise<Source> {
  const { schema, config } = parsePostgresUrl(url);
  const tables = await inspectPostgres(config, schema);
  const reader = pooledClient({ ...config, max: 1 }, schema, (session) =>
    session.query('SET default_transaction_read_only = on'),
  );
  return { reader, tables, close: () => reader.$disconnect() };
}

/**
 * A copy connects without timeouts, since its one transaction can take very long on a large
 * database.
 */
export async function connectPostgres(
  url: string,
  { hasTimeouts }: { hasTimeouts: boolean },
): Promise<Connection> {
  const { schema, config } = parsePostgresUrl(url);
  await migratePostgres(config, schema);

  const query_timeout = hasTimeouts ? DRIVER_TIMEOUT_MS : undefined;
  const setTimeouts = async (session: ClientBase): Promise<void> => {
    if (!hasTimeouts) return;
    await limitStatements(session);
    await limitIdleTransactions(session);
  };
  const clientOf = (max: number): sqlite.PrismaClient =>
    pooledClient({ ...config, query_timeout, max }, schema, setTimeouts);
  const reader = clientOf(READ_CONNECTIONS);
  const writer = clientOf(1);
  const notices = new PostgresNotices(config);
  return {
    reader,
    writer,
    notices,
    dialect: {
      jsonRows: 'jsonb_array_elements($1::text::jsonb)',
      lockInKeyOrder: (
        given,
      ) => `SELECT wanted.* FROM (${given}) AS wanted JOIN "Game" AS held ON held."key" = wanted."key"
        ORDER BY held."key" FOR NO KEY UPDATE OF held`,
      // With IN, the planner guesses that the subquery has many rows, and scans the table.
      isOneOf: (query) => `= ANY (ARRAY(${query}))`,
      indexOf: 'strpos',
      // A planner that expects few rows for the first column tests the list on all of them, and there
      // may be a million. OFFSET 0 keeps the subquery apart, which forces a lookup for each value.
      hasKeys: ({ table, first: [first, value], second: [second, values] }) => `ctid = ANY (ARRAY(
        SELECT found.ctid FROM unnest('{${values.join()}}'::integer[]) AS wanted, LATERAL (
          SELECT ctid FROM "${table}" WHERE "${first}" = ${value} AND "${second}" = wanted OFFSET 0
        ) AS found))`,
      lockRows: 'FOR NO KEY UPDATE',
      // These locks belong to the whole database, which may hold other servers' schemas.
      takeLock: (name) =>
        `SELECT pg_advisory_xact_lock(hashtext(current_schema()), hashtext('${name}'))`,
      resetCounter: (table, column) =>
        `SELECT setval(pg_get_serial_sequence('"${table}"', '${column}'), max("${column}")) FROM "${table}"`,
    },
    isConflict,
    checkpoint: null,
    recover(): Promise<void> {
      notices.renameSender();
      return writer.$disconnect();
    },
    async close(): Promise<void> {
      await Promise.all([notices.close(), reader.$disconnect(), writer.$disconnect()]);
    },
  };
}
