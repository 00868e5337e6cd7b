import { chmodSync, chownSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { migrateSqlite } from '../../src/store/database/sqlite/migrate';
import { defer } from '../support/cleanup';
import { freshFolder, freshSqliteFile } from '../support/database';
import { eventually } from '../support/eventually';
import { runGomoku } from '../support/process';
import { startTestServer } from '../support/server';
import { newTournament } from '../support/tournaments';

let file, folder, target;

beforeEach(() => {
  [file, folder] = [freshSqliteFile(), freshFolder()];
  target = join(folder, 'monday.db');
  migrateSqlite(file);
  const umask = process.umask(0o022);
  defer(() => process.umask(umask));
});

const backUp = () => runGomoku(['backup', target], { env: { DATABASE_URL: `file:${file}` } });
const modeOf = (path) => (statSync(path).mode & 0o777).toString(8);

/** Keeps backups in the middle of their work, for the five seconds that they wait for a lock. */
function holdBackups() {
  const holder = new Sqlite(file).exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE');
  defer(() => holder.close());
  return () => holder.close();
}

const partialFiles = (count) =>
  eventually(() => {
    const found = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.db'));
    expect(found).toHaveLength(count);
    return found.map((name) => join(folder, name));
  });

test('a backup of a running server holds its tournaments, whose tokens play on', async () => {
  const server = await startTestServer({ DATABASE_URL: `file:${file}` });
  const tournament = await newTournament(server, 3);
  const [board] = (await tournament.pair()).boards;
  const before = await tournament.read();
  expect((await backUp().ended).code).toBe(0);
  await server.restart({ DATABASE_URL: `file:${target}` });
  expect(await tournament.read()).toEqual(before);
  await tournament.resign(board, 'player2');
  expect(await tournament.results(1)).toEqual(['1-0']);
});

test.each(['600', '640', '644'])(
  'a database of mode %s gives a backup of that mode, from the start',
  async (mode) => {
    chmodSync(file, mode);
    const release = holdBackups();
    const { ended } = backUp();
    expect((await partialFiles(1)).map(modeOf)).toEqual([mode]);
    release();
    expect((await ended).code).toBe(0);
    expect([readdirSync(folder), modeOf(target)]).toEqual([['monday.db'], mode]);
  },
);

(process.getuid?.() === 0 ? test : test.skip)(
  "the rights of the database's group do not pass to another group (needs root)",
  async () => {
    chownSync(file, 0, 12345);
    chmodSync(file, 0o640);
    await backUp().ended;
    expect(modeOf(target)).toBe('600');
  },
);

test.each(['SIGINT', 'SIGTERM'])('%s ends a backup, and leaves nothing', async (signal) => {
  holdBackups();
  const { child, ended } = backUp();
  await partialFiles(1);
  child.kill(signal);
  expect(await ended).toEqual({ code: null, stdout: '', stderr: '' });
  expect([child.signalCode, readdirSync(folder)]).toEqual([signal, []]);
});

test('of two backups to one name, exactly one succeeds', async () => {
  const release = holdBackups();
  const backups = [backUp(), backUp()];
  await partialFiles(2);
  release();
  const outcomes = await Promise.all(backups.map(({ ended }) => ended));
  expect(outcomes.sort((a, b) => a.code - b.code)).toMatchObject([
    { code: 0 },
    { code: 1, stderr: expect.stringContaining('overwrites nothing') },
  ]);
  expect(readdirSync(folder)).toEqual(['monday.db']);
});
