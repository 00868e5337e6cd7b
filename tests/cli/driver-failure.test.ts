import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../src/cli/failure';
import { migrateSqlite } from '../../src/store/database/sqlite/migrate';
import { freshFolder } from '../support/database';
import { runGomoku } from '../support/process';

const MESSAGE = 'Could not locate the bindings file. Tried:\n → build/better_sqlite3.node';

/** Makes the search for the driver's binary fail as it does when there is none. */
const HIDE_BINARY = `
  const Module = require('node:module');
  const load = Module._load;
  Module._load = function (name) {
    return name === 'bindings' ? () => { throw new Error(${JSON.stringify(MESSAGE)}); } : load.apply(this, arguments);
  };`;

test.each([
  'serve',
  'play',
  'import game.sgf',
  'backup backup.db',
  'copy --from file:games.db --to file:new.db',
])('without the SQLite binary, `%s` fails with the one line for that error', async (command) => {
  const cwd = freshFolder();
  migrateSqlite(join(cwd, 'games.db'));
  writeFileSync(join(cwd, 'game.sgf'), '(;B[hh])');
  writeFileSync(join(cwd, 'hide.js'), HIDE_BINARY);
  const env = { PORT: '0', DATABASE_URL: 'file:games.db', NODE_OPTIONS: '--require ./hide.js' };
  const { code, stderr } = await runGomoku(command.split(' '), { cwd, env }).ended;
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^gomoku: .*\n$/)]);
  expect(stderr).toContain(messageOf(new Error(MESSAGE)));
  expect(readdirSync(cwd).filter((name) => /^(backup|new)/.test(name))).toEqual([]);
});
