import Sqlite from 'better-sqlite3';
import { openStore } from '../../../src/cli/database';
import { MIN_TRIAL_INTERVAL_MS, SUCCESS_TRUSTED_MS } from '../../../src/store/database/health';
import { WriteQueue } from '../../../src/store/database/write-queue';
import { given } from '../../game/scenario';
import { defer } from '../../support/cleanup';
import { freshSqliteFile } from '../../support/database';
import { insertGame } from '../../support/rows';

const WRITES_FAILING = { code: 'unavailable', facts: { kind: 'writes_failing' } };
let store, other, now;

beforeEach(async () => {
  const file = freshSqliteFile();
  store = await openStore(`file:${file}`, { asServer: true });
  defer(() => store.close());
  other = new Sqlite(file);
  defer(() => other.close());
  now = 0;
  jest.spyOn(performance, 'now').mockImplementation(() => now);
});

const insert = (id) => insertGame(store, { ...given({}, 'h8').game, id });

const breakWrites = () =>
  other.exec(`CREATE TRIGGER broken BEFORE INSERT ON Event BEGIN SELECT RAISE(FAIL, 'no'); END`);
const mendWrites = () => other.exec('DROP TRIGGER broken');

test('failing writes are reported at once, and their recovery is found without another write', async () => {
  await insert('first');
  breakWrites();
  await expect(insert('second')).rejects.toMatchObject({ facts: { kind: 'database' } });
  await expect(store.ping()).rejects.toMatchObject(WRITES_FAILING);
  mendWrites();
  now += MIN_TRIAL_INTERVAL_MS;
  await expect(store.ping()).resolves.toBeUndefined();
});

test('an idle server finds out too, and a write that changes nothing does not reassure it', async () => {
  await insert('first');
  breakWrites();
  now += SUCCESS_TRUSTED_MS;
  expect(await store.games.remove('missing')).toBeNull();
  await expect(store.ping()).rejects.toMatchObject(WRITES_FAILING);
});

test('a locked database is reported while the trial still waits for it', async () => {
  other.exec('BEGIN IMMEDIATE');
  await expect(store.ping()).rejects.toMatchObject(WRITES_FAILING);
  other.exec('COMMIT');
  await expect(store.ping()).resolves.toBeUndefined();
});

test('trials are rationed, and recent writes make them needless', async () => {
  await insert('first');
  const writes = jest.spyOn(WriteQueue.prototype, 'submit');
  await store.ping();
  expect(writes).toHaveBeenCalledTimes(0);

  breakWrites();
  now += SUCCESS_TRUSTED_MS;
  for (let round = 0; round < 3; round++) await Promise.allSettled([store.ping(), store.ping()]);
  expect(writes).toHaveBeenCalledTimes(1);
});

test('a trial commits, and leaves every row as it was', async () => {
  await insert('first');
  const rows = () =>
    ['Game', 'Event', 'sqlite_sequence'].map((table) =>
      other.prepare(`SELECT * FROM ${table}`).all(),
    );
  const commits = () => other.pragma('data_version', { simple: true });
  const before = { rows: rows(), commits: commits() };
  now += SUCCESS_TRUSTED_MS;
  await store.ping();
  expect(rows()).toEqual(before.rows);
  expect(commits()).not.toBe(before.commits);
});

test('a database that cannot be read is reported as such', async () => {
  other.exec('ALTER TABLE Game RENAME TO Gone');
  await expect(store.ping()).rejects.toMatchObject({ facts: { kind: 'database' } });
});
