/** The import command and the bulk export, whose memory must not grow with the number of games. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Benchmark, Figure } from './benchmark';
import { builtFile } from './built';
import { send } from './client';
import { secondAndLastFifth } from './figures';
import { longGames, sgfFile } from './long-games';
import { withScratchFolder } from './scratch-folder';
import { residentMb, type Server, withServer } from './server';
import { sized } from './size';

const ARCHIVED = 8000;
const SAMPLE_MS = 50;

/** The first fifth of the samples is left out, because the heap grows to its working size there. */
async function measureMemory(
  label: string,
  read: () => number,
  work: Promise<unknown>,
): Promise<Figure[]> {
  const samples: number[] = [];
  const sampler = setInterval(() => samples.push(read()), SAMPLE_MS);
  await work.finally(() => clearInterval(sampler));
  // A process that has just ended has no size.
  const sizes = samples.filter((sample) => sample > 0);
  const [second, last] = secondAndLastFifth(sizes);
  return [
    { label: `${label}: memory, second fifth`, value: second, unit: 'MB' },
    { label: `${label}: memory, last fifth`, value: last, unit: 'MB' },
    { label: '  last over second', value: last / second, unit: 'times', target: { under: 1.2 } },
  ];
}

async function measureCommand(
  folder: string,
  env: Record<string, string>,
  count: number,
): Promise<Figure[]> {
  writeFileSync(join(folder, 'games.sgf'), sgfFile(longGames(sized(20, 2)), count, 'Player'));
  const start = performance.now();
  const child = spawn(process.execPath, [builtFile('cli/main.js'), 'import', 'games.sgf'], {
    cwd: folder,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const stop = (): void => void child.kill('SIGKILL');
  process.once('exit', stop);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  const read = (): number => (child.exitCode === null ? residentMb(child) : 0);
  const memory = await measureMemory('command', read, ended);
  process.off('exit', stop);
  const [summary, errors] = await ended;
  if (!summary.startsWith(`${count} imported`))
    throw new Error(`gomoku import said: ${summary}${errors}`);
  return [rate('command: games imported', count, start), ...memory];
}

async function measureExport(server: Server, count: number): Promise<Figure[]> {
  const start = performance.now();
  const readAll = async (): Promise<void> => {
    let lines = 0;
    for await (const chunk of await send(`${server.url}/games/export`))
      lines += (chunk as Buffer).toString('latin1').split('\n').length - 1;
    if (lines !== count) throw new Error(`${lines} of ${count} games were exported.`);
  };
  const memory = await measureMemory('export', () => server.residentMb(), readAll());
  return [rate('export: games sent', count, start), ...memory];
}

const rate = (label: string, count: number, start: number): Figure => ({
  label,
  value: (1000 * count) / (performance.now() - start),
  unit: 'a second',
});

export const archive: Benchmark = {
  name: 'archive',
  summary: 'memory while "gomoku import" loads 8,000 games, and while a server exports them',
  run: () =>
    withScratchFolder(async (folder) => {
      const env = { DATABASE_URL: `file:${join(folder, 'games.db')}` };
      const count = sized(ARCHIVED, 200);
      const command = await measureCommand(folder, env, count);
      return [...command, ...(await withServer((server) => measureExport(server, count), env))];
    }),
};
