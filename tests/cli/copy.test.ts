import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { connectCopySource, connectCopyTarget } from '../../src/store/database/connect';
import { copyDatabase } from '../../src/store/database/copy';
import { TABLES } from '../../src/store/database/tables';
import { migrateSqlite } from '../../src/store/database/sqlite/migrate';
import { defer } from '../support/cleanup';
import { freshFolder, freshSqliteFile } from '../support/database';
import { ROOT, runGomoku } from '../support/process';
import { startTestServer } from '../support/server';

/** Root may write anywhere, unless `setpriv` takes that right away. */
const WITHOUT_ROOT_RIGHTS = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-all'] : [];
const CAN_BE_READ_ONLY =
  WITHOUT_ROOT_RIGHTS.length === 0 ||
  spawnSync('setpriv', ['--bounding-set=-all', 'true']).status === 0;

const copyArguments = (from, to) => ['copy', '--from', `file:${from}`, '--to', `file:${to}`];
const copy = (from, to) => runGomoku(copyArguments(from, to)).ended;
const execute = (file, sql) => new Sqlite(file).exec(sql).close();

function rowsOf(file) {
  const db = new Sqlite(file);
  const rows = ['Game', 'Event', 'Review'].map((table) =>
    db.prepare(`SELECT * FROM ${table} ORDER BY 1, 2`).all(),
  );
  db.close();
  return rows;
}

/** A database whose games have these numbers of events, and a review each. */
function databaseOf(lengths) {
  const file = freshSqliteFile();
  migrateSqlite(file);
  const games = lengths.map(
    (length, index) => `
      INSERT INTO Game (key, id, format, settings, createdAt, version, standing, listed, rules, opening, status)
        VALUES (${2 * index + 1}, 'g${index}', 1, '{}', 0, ${length}, '{}', 1, 'renju', 'free', 'playing');
      WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT ${length})
        INSERT INTO Event (gameKey, version, format, type, seat, at, details)
        SELECT ${2 * index + 1}, i, 1, 'move', i % 2, nullif(i % 3, 0) * 1767268800000, '{"name":"梅\\"\\u0000"}' FROM n;
      INSERT INTO Review VALUES (${2 * index + 1}, 1, 'review ${index}');`,
  );
  execute(file, `BEGIN; ${games.join('')} COMMIT`);
  return file;
}

test('a game that is created during the copy is reported as a change of the source', async () => {
  const from = databaseOf([1]);
  const source = await connectCopySource(`file:${from}`);
  defer(() => source.close());
  const target = await connectCopyTarget(`file:${freshSqliteFile()}`);
  defer(() => target.close());
  const findMany = ({ args, query }) => {
    execute(
      from,
      `INSERT INTO Game (key, id, format, settings, createdAt, version, standing, listed, rules, opening, status)
         VALUES (2, 'late', 1, '{}', 0, 1, '{}', 1, 'renju', 'free', 'playing');
       INSERT INTO Event (gameKey, version, format, type, seat) VALUES (2, 1, 1, 'pass', 0)`,
    );
    return query(args);
  };
  const reader = source.reader.$extends({ query: { event: { findMany } } });
  await expect(copyDatabase({ ...source, reader }, target)).rejects.toThrow(
    'the source changed meanwhile',
  );
  expect(await target.reader.game.count()).toBe(0);
});

test('long games are read a few at a time, and every row arrives', async () => {
  const half = TABLES.Event.rowsPerPage / 2;
  const from = databaseOf([half, half, half, 3 * half, 0, half, 1]);
  const to = freshSqliteFile();
  const source = await connectCopySource(`file:${from}`);
  defer(() => source.close());
  const target = await connectCopyTarget(`file:${to}`);
  defer(() => target.close());
  const sizes = { Game: [], Event: [], Review: [] };
  const reader = source.reader.$extends({
    query: {
      $allModels: {
        async findMany({ model, args, query }) {
          const rows = await query(args);
          sizes[model]?.push(rows.length);
          return rows;
        },
      },
    },
  });

  expect(await copyDatabase({ ...source, reader }, target)).toMatchObject({
    Game: 7,
    Event: 7 * half + 1,
    Review: 7,
  });
  expect(sizes).toEqual({
    Game: [7],
    Event: [2 * half, 2 * half, 2 * half, half + 1],
    Review: [7],
  });
  expect(rowsOf(to)).toEqual(rowsOf(from));
});

test('a source keeps its bytes and its journal mode, and gets no lock file', async () => {
  const from = databaseOf([3]);
  execute(from, 'PRAGMA journal_mode = DELETE');
  const before = readFileSync(from);
  expect((await copy(from, freshSqliteFile())).code).toBe(0);
  expect(readFileSync(from).equals(before)).toBe(true);
  expect(readdirSync(dirname(from))).toEqual(['games.db']);
});

test.each([
  ['an empty file', (file) => writeFileSync(file, ''), 'no tables of gomoku-server'],
  ["another program's", (file) => execute(file, 'CREATE TABLE recipes (name)'), 'another program'],
])(
  'a source that is %s is refused as it is, and no target is created',
  async (_, prepare, complaint) => {
    const [from, folder] = [freshSqliteFile(), freshFolder()];
    prepare(from);
    const before = readFileSync(from);
    expect(await copy(from, join(folder, 'new/games.db'))).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(new RegExp(`^gomoku: .*--from.*${complaint}.*\n$`)),
    });
    expect(readFileSync(from).equals(before)).toBe(true);
    expect(readdirSync(folder)).toEqual([]);
  },
);

test("the first release's database is copied whole, and is not upgraded", async () => {
  const [from, to] = [freshSqliteFile(), freshSqliteFile()];
  copyFileSync(join(ROOT, 'tests/store/data/format-1.db'), from);
  const before = readFileSync(from);
  expect((await copy(from, to)).code).toBe(0);
  expect(readFileSync(from).equals(before)).toBe(true);
  migrateSqlite(from);
  expect(rowsOf(to)).toEqual(rowsOf(from));
});

test('a copy and a server keep each other out of a source', async () => {
  const DATABASE_URL = `file:${freshSqliteFile()}`;
  const server = await startTestServer({ DATABASE_URL });
  await expect(connectCopySource(DATABASE_URL)).rejects.toThrow('another server is using it');
  await server.stop();
  const source = await connectCopySource(DATABASE_URL);
  defer(() => source.close());
  await expect(server.start()).rejects.toThrow('another server is using it');
});

(CAN_BE_READ_ONLY ? test : test.skip)(
  'a read-only source in a read-only folder is copied, unless a server has it (as root, needs setpriv)',
  async () => {
    const [from, to, TMPDIR] = [freshSqliteFile(), freshSqliteFile(), freshFolder()];
    const folder = dirname(from);
    const server = await startTestServer({ DATABASE_URL: `file:${from}` });
    await server.create({ moves: ['h8'] });
    function copyReadOnly() {
      for (const name of readdirSync(folder)) chmodSync(join(folder, name), 0o444);
      chmodSync(folder, 0o555);
      const gomoku = ['--require', require.resolve('tsx/cjs'), join(ROOT, 'src/cli/main.ts')];
      const [program, ...args] = [
        ...WITHOUT_ROOT_RIGHTS,
        process.execPath,
        ...gomoku,
        ...copyArguments(from, to),
      ];
      const outcome = spawnSync(program, args, {
        encoding: 'utf8',
        env: { ...process.env, TMPDIR },
      });
      chmodSync(folder, 0o755);
      return outcome;
    }

    expect(copyReadOnly().stderr).toContain('another server is using it');
    await server.stop();
    const before = readdirSync(folder);
    expect(copyReadOnly()).toMatchObject({
      stderr: '',
      stdout: 'Copied 1 games, with 1 events and 0 reviews.\n',
    });
    expect(readdirSync(folder)).toEqual(before);
    expect(readdirSync(TMPDIR).filter((name) => name.startsWith('gomoku'))).toEqual([]);
  },
);
