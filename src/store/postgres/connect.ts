import { PrismaPg } from '@prisma/adapter-pg';
import type { PoolConfig } from 'pg';
import type { Connection } from '../connection';
import * as postgres from '../generated/postgres/client';
import type * as sqlite from '../generated/sqlite/client';
import { migratePostgres } from './migrate';
import { PostgresNotices } from './notices';
import { parsePostgresUrl } from './url';

const READ_CONNECTIONS = 8;
/** A deadlock, a failure to serialise, and a row whose game was deleted meanwhile. */
const CLASHES = ['40P01', '40001', '23503'];

interface DriverError {
  readonly cause?: { readonly originalCode?: string };
}

/** Prisma passes the driver's error on as it is, or inside one of its own. */
function isClash(error: unknown): boolean {
  const thrown = error as DriverError & { meta?: { driverAdapterError?: DriverError } };
  return CLASHES.includes((thrown.meta?.driverAdapterError ?? thrown).cause?.originalCode ?? '');
}

type Same<A, B> = [A, B] extends [B, A] ? true : false;
type PostgresModels = { Game: postgres.Game; Event: postgres.Event; Review: postgres.Review };
type SqliteModels = { Game: sqlite.Game; Event: sqlite.Event; Review: sqlite.Review };

/** The store is written against the SQLite client's types. This compiles only while the models agree. */
function asStoreClient(
  client: postgres.PrismaClient,
  _modelsAgree: Same<PostgresModels, SqliteModels>,
): sqlite.PrismaClient {
  return client as unknown as sqlite.PrismaClient;
}

export async function connectPostgres(url: string): Promise<Connection> {
  const { schema, config: given } = parsePostgresUrl(url);
  const config: PoolConfig = {
    ...given,
    application_name: 'gomoku-server',
    keepAlive: true,
    connectionTimeoutMillis: 5000,
    query_timeout: 15_000,
    // A frozen server must let go of its games' rows before the writes that wait for them give up.
    idle_in_transaction_session_timeout: 10_000,
  };
  await migratePostgres(config, schema);

  // The pool drops a broken connection by itself, and the query that needed it reports the error.
  const clientOf = (max: number): sqlite.PrismaClient =>
    asStoreClient(
      new postgres.PrismaClient({ adapter: new PrismaPg({ ...config, max }, { schema }) }),
      true,
    );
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
      afterCopy: `SELECT setval(pg_get_serial_sequence('"Game"', 'key'), max("key")) FROM "Game"`,
    },
    isClash,
    recover(): Promise<void> {
      notices.doubtSent();
      return writer.$disconnect();
    },
    async close(): Promise<void> {
      await Promise.all([notices.close(), reader.$disconnect(), writer.$disconnect()]);
    },
  };
}
