import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { subset } from 'semver';
import { defer } from '../support/cleanup';
import { freshFolder } from '../support/database';
import { ROOT } from '../support/process';

const readJson = (file) => JSON.parse(readFileSync(join(ROOT, file), 'utf8'));
const { engines, scripts } = readJson('package.json');

/** A project with this one's `start` and `prepare` scripts, no dependencies, and the given files. */
function projectWith(files) {
  const cwd = freshFolder();
  const manifest = {
    name: 'example',
    version: '1.0.0',
    bin: { example: 'dist/cli/main.js' },
    scripts: { start: scripts.start, prepare: scripts.prepare, build: 'node build.js' },
  };
  const all = {
    'package.json': JSON.stringify(manifest),
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages: {} }),
    'tools/prepare.mjs': readFileSync(join(ROOT, 'tools/prepare.mjs')),
    ...files,
  };
  for (const [name, content] of Object.entries(all)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  return cwd;
}

const QUIET = ['--offline', '--no-audit', '--no-update-notifier', '--loglevel=silent'];
const npm = (cwd, ...args) =>
  spawnSync('npm', [...args, ...QUIET, '--foreground-scripts'], { cwd, encoding: 'utf8' });

test('every dependency supports each version of Node.js that the package admits', () => {
  const tooNarrow = Object.entries(readJson('package-lock.json').packages)
    // Only `prisma dev` loads this package, and the project never runs that command.
    .filter(([path]) => path !== 'node_modules/@prisma/streams-local')
    // This is sharp's binary for 32-bit Windows, which Node.js itself dropped after version 22.
    .filter(([path]) => path !== 'node_modules/@img/sharp-win32-ia32')
    .filter(([, { engines: theirs }]) => theirs?.node && !subset(engines.node, theirs.node))
    .map(([path, { engines: theirs }]) => `${path} needs ${theirs.node}`);
  expect(tooNarrow).toEqual([]);
});

describe('prepare', () => {
  const RECIPE = 'npm ci --include=dev && npm prune --omit=dev --no-save';

  test.each([0, 3])('builds when it has the tools, and passes on the status %i', (status) => {
    const cwd = projectWith({
      'node_modules/tsx/index.js': '',
      'build.js': `console.log('built'); process.exitCode = ${status};`,
    });
    expect(npm(cwd, 'run', 'prepare')).toMatchObject({ status, stdout: 'built\n' });
  });

  test('does not build again when npx runs the command of a built clone', () => {
    const cwd = projectWith({
      'node_modules/tsx/index.js': '',
      'build.js': `require('fs').writeFileSync('rebuilt', '');`,
      'dist/cli/main.js': `#!/usr/bin/env node\nconsole.log('ran');`,
    });
    expect(npm(cwd, 'exec', 'example', `--cache=${freshFolder()}`).stdout).toContain('ran');
    expect(existsSync(join(cwd, 'rebuilt'))).toBe(false);
  });

  test('lets npm ci --omit=dev keep an existing build', () => {
    expect(npm(projectWith({ 'dist/cli/main.js': '' }), 'ci', '--omit=dev')).toMatchObject({
      status: 0,
      stderr: `gomoku: Keeping the existing build in dist. To build again, run: ${RECIPE}\n`,
    });
  });

  test('says in one line what to run when npm ci --omit=dev finds no build', () => {
    expect(npm(projectWith({}), 'ci', '--omit=dev')).toMatchObject({
      status: 1,
      stderr: `gomoku: Building needs the development dependencies. Run: ${RECIPE}\n`,
    });
  });

  test('does not let npm pack use a build that may be stale', () => {
    const cwd = projectWith({ 'dist/cli/main.js': '' });
    expect(npm(cwd, 'pack').stderr).toContain('Building needs the development dependencies');
    expect(existsSync(join(cwd, 'example-1.0.0.tgz'))).toBe(false);
  });
});

test.each(['sh', 'bash'])('SIGTERM to npm start reaches the server through %s', async (shell) => {
  const cwd = projectWith({
    'dist/cli/main.js': `
      const lifetime = setTimeout(() => {}, 20_000);
      process.on('SIGTERM', () => { console.log('stopping'); clearTimeout(lifetime); });
      console.log(process.argv[2]);`,
  });
  const child = spawn('npm', ['start', ...QUIET, `--script-shell=${shell}`], { cwd });
  defer(() => child.kill());
  let output = '';
  child.stdout.on('data', (text) => (output += text));
  await once(child.stdout, 'data');
  child.kill('SIGTERM');
  const [code] = await once(child, 'close');
  expect({ code, output }).toEqual({ code: 0, output: 'serve\nstopping\n' });
});
