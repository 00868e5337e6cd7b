/**
 * `npm run migration` prints the SQL that the migrations lack, and fails if there is any.
 * `npm run migration -- --write NAME` saves that SQL as the next migration.
 */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { migrateSqlite } from '../src/store/sqlite/migrate';
import { diffToSchema } from './schema-diff';

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      write: { type: 'string' },
      schema: { type: 'string', default: 'prisma/schema.prisma' },
    },
  });
  const scratch = mkdtempSync(join(tmpdir(), 'gomoku-migration-'));
  const file = join(scratch, 'migrated.db');
  migrateSqlite(file);
  const sql = await diffToSchema(
    new PrismaBetterSqlite3({ url: file }),
    readFileSync(values.schema, 'utf8'),
  );
  rmSync(scratch, { recursive: true });

  if (sql === null) {
    console.log('The migrations match the schema.');
  } else if (values.write) {
    const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
    const folder = join('prisma/migrations', `${stamp}_${values.write}`);
    mkdirSync(folder);
    writeFileSync(join(folder, 'migration.sql'), sql);
  } else {
    console.log(sql);
    process.exitCode = 1;
  }
}

void main();
