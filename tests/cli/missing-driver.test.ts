import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import bindings from 'bindings';
import { messageOf } from '../../src/cli/failure';
import { explainMissingDriver } from '../../src/cli/missing-driver';
import { blocksOf } from '../docs/blocks';
import { freshFolder } from '../support/database';

const ALLOW = 'npm pkg set allowScripts.better-sqlite3=true --json';
const REMEDY = `run "${ALLOW}" and then "npm rebuild better-sqlite3"`;

function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}

/** `bindings` is the package with which better-sqlite3 looks for its binary. */
const notFound = (name) => thrownBy(() => bindings({ bindings: name, module_root: freshFolder() }));

test('a driver whose install script did not run is explained in one line', () => {
  const error = new Error('The query failed.', { cause: notFound('better_sqlite3.node') });
  expect(messageOf(error)).toBe(
    `the SQLite driver has no binary, because its install script did not run. In the folder where you installed gomoku-server, ${REMEDY}`,
  );
});

test('so is a binary that this system cannot load', () => {
  const file = join(freshFolder(), 'better_sqlite3.node');
  writeFileSync(file, 'not a library');
  expect(explainMissingDriver(thrownBy(() => process.dlopen({ exports: {} }, file)))).toContain(
    REMEDY,
  );
});

test('so is a binary for another version of Node.js', () => {
  const message = `The module '/app/node_modules/better-sqlite3/build/Release/better_sqlite3.node'
was compiled against a different Node.js version using
NODE_MODULE_VERSION 137. This version of Node.js requires
NODE_MODULE_VERSION 115.`;
  const explained = messageOf(Object.assign(new Error(message), { code: 'ERR_DLOPEN_FAILED' }));
  expect(explained).toMatch(
    /^the SQLite driver's binary was built for another version of Node.js.+$/,
  );
  expect(explained).toContain(REMEDY);
});

test('other errors are left alone', () => {
  const others = [
    notFound('other.node'),
    new Error('disk I/O error'),
    { message: 7 },
    'text',
    null,
  ];
  expect(others.map(explainMissingDriver)).toEqual(others.map(() => null));
});

test('the manual gives the same step', () => {
  expect(blocksOf('docs/installing.md', 'sh').join('')).toContain(`${ALLOW}\n`);
});
