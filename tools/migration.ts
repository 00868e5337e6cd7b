/**
 * `npm run migration` prints the SQL that the migrations lack, and fails if there is any.
 * `--write NAME` saves that SQL as the next migration. `--postgres` does the same for PostgreSQL.
 */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { PrismaPg } from '@prisma/adapter-pg';
import { Pool, types } from 'pg';
import { migratePostgres } from '../src/store/database/postgres/migrate';
import { migrateSqlite } from '../src/store/database/sqlite/migrate';
import { toPostgresSchema } from './postgres-schema';
import { diffToSchema } from './schema-diff';
import { startCluster } from './scratch-postgres';

async function diffSqlite(schema: string): Promise<string | null> {
  const scratch = mkdtempSync(join(tmpdir(), 'gomoku-migration-'));
  const file = join(scratch, 'migrated.db');
  migrateSqlite(file);
  const sql = await diffToSchema(new PrismaBetterSqlite3({ url: file }), schema);
  rmSync(scratch, { recursive: true });
  return sql;
}

async function diffPostgres(schema: string): Promise<string | null> {
  const cluster = await startCluster({ durable: false });
  await migratePostgres({ connectionString: cluster.url }, 'public');
  const pool = new Pool({ connectionString: cluster.url });
  // The catalogue has one-byte "char" columns, which the adapter reads only if told they are text.
  const query = pool.query.bind(pool) as (
    ...args: unknown[]
  ) => Promise<{ fields: { dataTypeID: number }[] }>;
  Object.assign(pool, {
    async query(...args: unknown[]) {
      const result = await query(...args);
      for (const field of result.fields)
        if (field.dataTypeID === Number(types.builtins.CHAR))
          field.dataTypeID = types.builtins.TEXT;
      return result;
    },
  });
  const sql = await diffToSchema(new PrismaPg(pool), toPostgresSchema(schema));
  await pool.end();
  cluster.stop();
  return sql;
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      write: { type: 'string' },
      postgres: { type: 'boolean' },
      schema: { type: 'string', default: 'prisma/schema.prisma' },
    },
  });
  const sql = await (values.postgres ? diffPostgres : diffSqlite)(
    readFileSync(values.schema, 'utf8'),
  );
  if (sql === null) {
    console.log('The migrations match the schema.');
  } else if (values.write) {
    const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
    const folder = join(
      values.postgres ? 'prisma/postgresql' : 'prisma',
      'migrations',
      `${stamp}_${values.write}`,
    );
    mkdirSync(folder);
    writeFileSync(join(folder, 'migration.sql'), sql);
  } else {
    console.log(sql);
    process.exitCode = 1;
  }
}

void main();
