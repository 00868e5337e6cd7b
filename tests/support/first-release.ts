import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { pendingMigrations } from '../../src/store/database/migrations';
import { migratePostgres } from '../../src/store/database/postgres/migrate';
import { parsePostgresUrl } from '../../src/store/database/postgres/url';
import { sqlOn } from '../postgres/cluster';
import { freshDatabaseUrl, freshSqliteFile, POSTGRES_URL } from './database';

const DATA = join(__dirname, '../store/data');
export const ANSWERS_FILE = join(DATA, 'format-1.json');

export function copyOfFixture() {
  const file = freshSqliteFile();
  copyFileSync(join(DATA, 'format-1.db'), file);
  return file;
}

/** The fixture's rows in the tables of the first release, on the provider under test. */
export async function firstReleaseDatabase() {
  if (!POSTGRES_URL) return `file:${copyOfFixture()}`;
  const url = await freshDatabaseUrl();
  const { config, schema } = parsePostgresUrl(url);
  const [first, ...later] = pendingMigrations('postgresql/migrations', []);
  const sql = await sqlOn(url);
  // The migrator makes its own table. Everything else is then put back as the first migration leaves it.
  await migratePostgres(config, schema);
  const tables = await sql(
    `SELECT tablename FROM pg_tables WHERE schemaname = $1 AND tablename <> '_prisma_migrations'`,
    schema,
  );
  await sql(`DROP TABLE ${tables.map(({ tablename }) => `"${tablename}"`).join(', ')}`);
  await sql(
    'DELETE FROM _prisma_migrations WHERE migration_name = ANY($1)',
    later.map(({ name }) => name),
  );
  await sql(first.sql);

  const db = new Sqlite(copyOfFixture());
  for (const table of ['"Game"', '"Event"']) {
    const rows = JSON.stringify(db.prepare(`SELECT * FROM ${table}`).all());
    await sql(
      `INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`,
      rows,
    );
  }
  db.close();
  await sql(`SELECT setval(pg_get_serial_sequence('"Game"', 'key'), max("key")) FROM "Game"`);
  return url;
}
