/**
 * Applies the migrations as `prisma migrate deploy` would. That command is not used because it has
 * to download an engine.
 */
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { pendingMigrations } from '../migrations';
import { SYNC_EVERY_COMMIT } from './durability';

export const MIGRATIONS_FOLDER = 'migrations';

const CREATE_MIGRATIONS_TABLE = `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  "id" TEXT PRIMARY KEY NOT NULL,
  "checksum" TEXT NOT NULL,
  "finished_at" DATETIME,
  "migration_name" TEXT NOT NULL,
  "logs" TEXT,
  "rolled_back_at" DATETIME,
  "started_at" DATETIME NOT NULL DEFAULT current_timestamp,
  "applied_steps_count" INTEGER UNSIGNED NOT NULL DEFAULT 0
)`;

const RECORD_MIGRATION = `INSERT INTO "_prisma_migrations"
  (id, checksum, migration_name, started_at, finished_at, applied_steps_count) VALUES (?, ?, ?, ?, ?, 1)`;

export function migrateSqlite(file: string): void {
  const applied = existsSync(file) ? inspectSqlite(file).migrations : [];
  const isUpToDate = pendingMigrations(MIGRATIONS_FOLDER, applied).length === 0;
  const db = new Sqlite(file);
  try {
    db.exec(`${SYNC_EVERY_COMMIT}; PRAGMA journal_mode = WAL`);
    // With nothing to do, there is no need to wait for another process's write lock.
    if (isUpToDate) return;
    // Prisma rebuilds a table by dropping it, which would cascade to the events.
    db.pragma('foreign_keys = OFF');
    db.transaction(() => {
      db.exec(CREATE_MIGRATIONS_TABLE);
      // Another process may have migrated since the inspection.
      const pending = pendingMigrations(MIGRATIONS_FOLDER, appliedMigrations(db));
      for (const { name, sql, checksum } of pending) {
        const startedAt = Date.now();
        db.exec(sql);
        db.prepare(RECORD_MIGRATION).run(randomUUID(), checksum, name, startedAt, Date.now());
      }
    }).immediate();
  } finally {
    db.close();
  }
}

/** Gives a file's migrations and tables. It only reads, so a file that is refused stays as it was. */
export function inspectSqlite(file: string): { migrations: string[]; tables: string[] } {
  const db = new Sqlite(file, { readonly: true });
  try {
    const verdict = String(db.pragma('quick_check(1)', { simple: true }));
    if (verdict !== 'ok') throw new Error(`it is corrupt (${verdict}); restore it from a backup`);
    return { migrations: appliedMigrations(db), tables: tablesOf(db) };
  } finally {
    db.close();
  }
}

const column = (db: Sqlite.Database, sql: string): string[] =>
  db.prepare<[], string>(sql).pluck().all();

const tablesOf = (db: Sqlite.Database): string[] =>
  column(db, `SELECT name FROM sqlite_schema WHERE type = 'table'`);

function appliedMigrations(db: Sqlite.Database): string[] {
  const tables = tablesOf(db);
  const hasMigrationsTable = tables.includes('_prisma_migrations');
  if (tables.length > 0 && !hasMigrationsTable)
    throw new Error(`it belongs to another program (table ${tables[0]})`);
  return hasMigrationsTable
    ? column(db, 'SELECT migration_name FROM _prisma_migrations WHERE finished_at IS NOT NULL')
    : [];
}
