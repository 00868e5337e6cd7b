import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { VARIABLE_NAMES } from '../../src/cli/config';
import { defer } from './cleanup';
import { Client } from './client';
import { freshFolder } from './database';

export const ROOT = join(__dirname, '../..');

/** Runs a TypeScript file of this project, in an empty folder and without the caller's settings. */
export function runSource(file, args, { env = {}, cwd = freshFolder(), stdout = 'pipe' } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !VARIABLE_NAMES.includes(name));
  const child = spawn(
    process.execPath,
    ['--require', require.resolve('tsx/cjs'), join(ROOT, file), ...args],
    { cwd, env: { ...Object.fromEntries(inherited), ...env }, stdio: ['pipe', stdout, 'pipe'] },
  );
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name]?.setEncoding('utf8').on('data', (text) => (output[name] += text));
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  defer(() => {
    child.kill('SIGKILL');
    return ended;
  });

  /** The first match of `pattern` in what the process prints. */
  async function printed(pattern) {
    while (!pattern.test(output.stdout)) {
      const isOver = await Promise.race([once(child.stdout, 'data').then(() => false), ended]);
      if (isOver) throw new Error(`It ended without printing ${pattern}: ${output.stderr}`);
    }
    return pattern.exec(output.stdout);
  }

  return { child, ended, printed };
}

export const runGomoku = (args, options = {}) => runSource('src/cli/main.ts', args, options);

/** `gomoku serve` on a free port, with a client for it. */
export async function serve(cwd, env = {}) {
  const running = runGomoku(['serve'], { cwd, env: { PORT: '0', ...env } });
  const [, url] = await running.printed(/listening on (http:\S+),/);
  return { ...running, client: new Client(url) };
}
