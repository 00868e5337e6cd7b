import { randomUUID } from 'node:crypto';
import { Client, type ClientConfig, escapeIdentifier } from 'pg';
import { pendingMigrations } from '../migrations';

/** The number that Prisma's own tools lock while they migrate. */
const MIGRATION_LOCK = 72707369;

const CREATE_LEDGER = `CREATE TABLE "_prisma_migrations" (
  "id" VARCHAR(36) PRIMARY KEY NOT NULL,
  "checksum" VARCHAR(64) NOT NULL,
  "finished_at" TIMESTAMPTZ,
  "migration_name" VARCHAR(255) NOT NULL,
  "logs" TEXT,
  "rolled_back_at" TIMESTAMPTZ,
  "started_at" TIMESTAMPTZ NOT NULL DEFAULT now(),
  "applied_steps_count" INTEGER NOT NULL DEFAULT 0
)`;

const RECORD = `INSERT INTO "_prisma_migrations" (id, checksum, migration_name, finished_at, applied_steps_count)
  VALUES ($1, $2, $3, clock_timestamp(), 1)`;

/** One transaction under a lock: servers that start together migrate once, and a refusal changes nothing. */
export async function migratePostgres(config: ClientConfig, schema: string): Promise<void> {
  const client = new Client({ ...config, query_timeout: undefined });
  // The same error fails the query in progress.
  client.on('error', () => {});
  const column = async (sql: string, ...values: unknown[]): Promise<unknown[]> =>
    (await client.query<unknown[]>({ text: sql, values, rowMode: 'array' })).rows.map(
      ([value]) => value,
    );
  await client.connect();
  try {
    await client.query('BEGIN');
    await client.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    const [encoding] = await column('SHOW server_encoding');
    if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII')
      throw new Error(`its encoding is ${String(encoding)}, and names need UTF8`);
    // IF NOT EXISTS would need the right to create, even when there is nothing to do.
    if ((await column('SELECT 1 FROM pg_namespace WHERE nspname = $1', schema)).length === 0) {
      await client.query(`CREATE SCHEMA ${escapeIdentifier(schema)}`);
    }
    const [ledger] = await column(`SELECT to_regclass('"_prisma_migrations"')`);
    if (ledger === null) await client.query(CREATE_LEDGER);
    const applied = await column(
      'SELECT migration_name FROM "_prisma_migrations" WHERE finished_at IS NOT NULL',
    );
    for (const { name, sql, checksum } of pendingMigrations(
      'postgresql/migrations',
      applied.map(String),
    )) {
      await client.query(sql);
      await client.query(RECORD, [randomUUID(), checksum, name]);
    }
    await client.query('COMMIT');
  } finally {
    await client.end();
  }
}
