import { readFileSync } from 'node:fs';
import { openStore } from '../../../src/cli/database';
import { given } from '../../game/scenario';
import { defer } from '../../support/cleanup';
import { freshSqliteFile } from '../../support/database';
import { insertGame } from '../../support/rows';

let store, file;

beforeEach(async () => {
  file = freshSqliteFile();
  store = await openStore(`file:${file}`, { asServer: true });
  defer(() => store.close());
});

const insert = (id) => insertGame(store, { ...given({}, 'h8').game, id });

const isInMainFile = (id) => readFileSync(file).includes(id);

test('a checkpoint copies what is committed into the database file', async () => {
  await insert('first-game');
  expect(isInMainFile('first-game')).toBe(false);
  await store.checkpoint();
  expect(isInMainFile('first-game')).toBe(true);
});

test('a checkpoint gives way to a write that waits', async () => {
  await insert('first-game');
  await Promise.all([insert('second-game'), store.checkpoint()]);
  expect(isInMainFile('first-game')).toBe(false);
});
