import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freshFolder } from '../support/database';
import { ROOT } from '../support/process';

const run = promisify(execFile);

/** Saves `source` in a new project that has this package installed, and gives its folder. */
export function projectWith(file, source) {
  const cwd = freshFolder();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/gomoku-server'));
  for (const name of ['openapi-fetch', 'eventsource-parser', '@types'])
    symlinkSync(join(ROOT, 'node_modules', name), join(cwd, 'node_modules', name));
  writeFileSync(join(cwd, file), source);
  return cwd;
}

/** As `projectWith`, and expects `source` to compile. */
export async function compile(file, source) {
  const cwd = projectWith(file, source);
  const flags = ['--strict', '--noEmit', '--skipLibCheck', '--module', 'node20', '--types', 'node'];
  const tsc = require.resolve('typescript/bin/tsc');
  const compiled = await run(process.execPath, [tsc, ...flags, file], { cwd }).catch(
    (error) => error,
  );
  expect(compiled.stdout).toBe('');
  return cwd;
}
