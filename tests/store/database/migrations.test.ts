import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { pendingMigrations } from '../../../src/store/database/migrations';
import { connectSqlite } from '../../../src/store/database/sqlite/connect';
import { migrateSqlite } from '../../../src/store/database/sqlite/migrate';
import { defer } from '../../support/cleanup';
import { freshFolder, freshSqliteFile } from '../../support/database';
import { ROOT, runSource } from '../../support/process';

function withDatabase(file, use) {
  const db = new Sqlite(file);
  try {
    return use(db);
  } finally {
    db.close();
  }
}

describe('`npm run migration`', () => {
  const check = (...args) => runSource('tools/migration.ts', args, { cwd: ROOT }).ended;

  test('finds that the migrations match the schema', async () => {
    expect(await check()).toMatchObject({ code: 0, stdout: 'The migrations match the schema.\n' });
  });

  test('fails for a schema that has drifted, and prints the missing SQL', async () => {
    const changed = join(freshFolder(), 'schema.prisma');
    const schema = readFileSync(join(ROOT, 'prisma/schema.prisma'), 'utf8');
    writeFileSync(changed, schema.replace('model Game {', '$&\n  drifted String?'));
    expect(await check('--schema', changed)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('ADD COLUMN "drifted"'),
    });
  });
});

test('each migration is applied and recorded once', () => {
  const file = freshSqliteFile();
  migrateSqlite(file);
  migrateSqlite(file);
  const recorded = withDatabase(file, (db) =>
    db.prepare('SELECT migration_name, checksum FROM _prisma_migrations ORDER BY 1').raw().all(),
  );
  expect(recorded).toEqual(
    pendingMigrations('migrations', []).map(({ name, checksum }) => [name, checksum]),
  );
});

test.each([
  [
    "another program's database",
    (file) => withDatabase(file, (db) => db.exec('CREATE TABLE recipes (name TEXT)')),
    'it belongs to another program (table recipes)',
  ],
  [
    "a newer version's database",
    (file) => {
      migrateSqlite(file);
      withDatabase(file, (db) =>
        db.exec(`INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at)
          VALUES ('x', 'x', '99990101000000_future', 1)`),
      );
    },
    '99990101000000_future, from a newer gomoku-server',
  ],
  ['a text file', (file) => writeFileSync(file, 'my notes\n'.repeat(99)), 'not a database'],
])('%s is refused and left as it was', (_, prepare, complaint) => {
  const file = freshSqliteFile();
  prepare(file);
  const before = readFileSync(file);
  expect(() => connectSqlite(`file:${file}`, true)).toThrow(complaint);
  expect(readFileSync(file).equals(before)).toBe(true);
});

test('the writer syncs every commit, also after it has reconnected', async () => {
  const connection = connectSqlite(`file:${freshSqliteFile()}`, true);
  defer(() => connection.close());
  const syncing = () =>
    Promise.all(
      ['synchronous', 'fullfsync', 'checkpoint_fullfsync'].map(async (name) =>
        Number((await connection.writer.$queryRawUnsafe(`PRAGMA ${name}`))[0][name]),
      ),
    );
  const [FULL, ON] = [2, 1];
  expect(await syncing()).toEqual([FULL, ON, ON]);
  await connection.recover();
  expect(await syncing()).toEqual([FULL, ON, ON]);
});
