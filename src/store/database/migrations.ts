import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Migration {
  readonly name: string;
  readonly sql: string;
  /** SHA-256, as Prisma's own tools record it. */
  readonly checksum: string;
}

const PRISMA_FOLDER = join(__dirname, '../../../prisma');

/** The migrations in `folder` that a database with `applied` still needs, in order. */
export function pendingMigrations(folder: string, applied: readonly string[]): Migration[] {
  const root = join(PRISMA_FOLDER, folder);
  const names = readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort();
  const unknown = applied.find((name) => !names.includes(name));
  if (unknown) {
    throw new Error(
      `it has the migration ${unknown}, from a newer gomoku-server or another program`,
    );
  }
  return names
    .filter((name) => !applied.includes(name))
    .map((name) => {
      const sql = readFileSync(join(root, name, 'migration.sql'), 'utf8');
      return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
    });
}

/**
 * For the source of a copy, which is never migrated. It may be from an earlier release, because
 * migrations so far only add tables.
 */
export function requireKnown(folder: string, applied: readonly string[]): void {
  if (applied.length === 0) throw new Error('it has no tables of gomoku-server');
  pendingMigrations(folder, applied);
}
