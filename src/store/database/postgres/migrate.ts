import { randomUUID } from 'node:crypto';
import { type Client, type ClientConfig, escapeIdentifier } from 'pg';
import { pendingMigrations, requireKnown } from '../migrations';
import { limitIdleTransactions, withSession } from './session';

const MIGRATIONS_FOLDER = 'postgresql/migrations';

/** The number that Prisma's own tools lock while they migrate. */
const MIGRATION_LOCK = 72707369;

const CREATE_MIGRATIONS_TABLE = `CREATE TABLE "_prisma_migrations" (
  "id" VARCHAR(36) PRIMARY KEY NOT NULL,
  "checksum" VARCHAR(64) NOT NULL,
  "finished_at" TIMESTAMPTZ,
  "migration_name" VARCHAR(255) NOT NULL,
  "logs" TEXT,
  "rolled_back_at" TIMESTAMPTZ,
  "started_at" TIMESTAMPTZ NOT NULL DEFAULT now(),
  "applied_steps_count" INTEGER NOT NULL DEFAULT 0
)`;

const RECORD_MIGRATION = `INSERT INTO "_prisma_migrations" (id, checksum, migration_name, finished_at, applied_steps_count)
  VALUES ($1, $2, $3, clock_timestamp(), 1)`;

async function column(client: Client, text: string, ...values: unknown[]): Promise<unknown[]> {
  const { rows } = await client.query<unknown[]>({ text, values, rowMode: 'array' });
  return rows.map(([value]) => value);
}

const hasSchema = async (client: Client, schema: string): Promise<boolean> =>
  (await column(client, 'SELECT 1 FROM pg_namespace WHERE nspname = $1', schema)).length > 0;

/** Gives null if the table that records migrations does not exist. */
async function appliedMigrations(client: Client): Promise<string[] | null> {
  const [table] = await column(client, `SELECT to_regclass('"_prisma_migrations"')`);
  if (table === null) return null;
  const sql = 'SELECT migration_name FROM "_prisma_migrations" WHERE finished_at IS NOT NULL';
  return (await column(client, sql)).map(String);
}

/**
 * Migrates in one transaction, under a lock, so that servers which start together migrate only once
 * and a failure changes nothing.
 */
export function migratePostgres(config: ClientConfig, schema: string): Promise<void> {
  return withSession(config, schema, async (client) => {
    await limitIdleTransactions(client);
    await client.query('BEGIN');
    await client.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    const [encoding] = await column(client, 'SHOW server_encoding');
    if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII')
      throw new Error(`its encoding is ${String(encoding)}, and names need UTF8`);
    // IF NOT EXISTS would need the right to create, even when there is nothing to do.
    if (!(await hasSchema(client, schema)))
      await client.query(`CREATE SCHEMA ${escapeIdentifier(schema)}`);
    const applied = await appliedMigrations(client);
    if (applied === null) await client.query(CREATE_MIGRATIONS_TABLE);
    for (const { name, sql, checksum } of pendingMigrations(MIGRATIONS_FOLDER, applied ?? [])) {
      await client.query(sql);
      await client.query(RECORD_MIGRATION, [randomUUID(), checksum, name]);
    }
    await client.query('COMMIT');
  });
}

/** Gives the schema's tables. It only reads, and refuses a schema that this version does not know. */
export function inspectPostgres(config: ClientConfig, schema: string): Promise<string[]> {
  return withSession(config, schema, async (client) => {
    if (!(await hasSchema(client, schema))) throw new Error(`it has no schema named ${schema}`);
    const applied = await appliedMigrations(client);
    if (applied === null)
      throw new Error(`it has no tables of gomoku-server in the schema ${schema}`);
    requireKnown(MIGRATIONS_FOLDER, applied);
    const sql = 'SELECT tablename FROM pg_tables WHERE schemaname = current_schema()';
    return (await column(client, sql)).map(String);
  });
}
