/** Import and bulk export, on generated games of 60 moves that differ in a player's name. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { columnLetter, parsePoint } from '../../src/rules/point';
import { STANDARD_SIZE } from '../../src/rules/rule-set';
import type { ImportReport } from '../../src/service/archive';
import type { Benchmark, Figure } from './benchmark';
import { builtFile } from './built';
import { call, send, timed } from './client';
import { percentile } from './figures';
import { longGames } from './long-games';
import { NO_RATE_LIMIT, residentMb, type Server, withServer } from './server';
import { sized } from './size';

const FEW = 400;
const ARCHIVED = 8000;
const ROUNDS = 3;
const IDLE_MS = 1500;
const SAMPLE_MS = 50;

type Games = readonly (readonly string[])[];

/** Files with different labels have no game in common. */
function sgfFile(games: Games, count: number, label: string): Buffer {
  const lines = games.map((moves) =>
    moves
      .map((move) => parsePoint(move, STANDARD_SIZE))
      .map(({ row, col }, index) => `;${'BW'[index % 2]}[${columnLetter(col)}${columnLetter(row)}]`)
      .join(''),
  );
  const tree = (_: unknown, index: number): string =>
    `(;GM[4]SZ[15]RU[Renju]PB[${label} ${index}]PW[Guest]${lines[index % lines.length]})\n`;
  return Buffer.from(Array.from({ length: count }, tree).join(''));
}

/** In seconds. */
async function timeImport({ url }: Server, file: Buffer, count: number): Promise<number> {
  const start = performance.now();
  const { imported } = await call<ImportReport>(`${url}/games/import`, file);
  const stored = imported.filter(({ duplicate }) => !duplicate).length;
  if (stored !== count) throw new Error(`${stored} of ${count} games were imported.`);
  return (performance.now() - start) / 1000;
}

/** The times of one client's moves, one after another, until `work` is done. */
async function timeMoves({ url }: Server, games: Games, work: Promise<unknown>): Promise<number[]> {
  let isDone = false;
  const times: number[] = [];
  const play = async (): Promise<void> => {
    while (!isDone) {
      const { id } = await call<{ id: string }>(`${url}/games`, {});
      for (const move of games[0])
        if (!isDone) times.push(await timed(`${url}/games/${id}/moves`, { move }));
    }
  };
  await Promise.all([work.finally(() => (isDone = true)), play()]);
  return times;
}

async function measureImport(server: Server): Promise<Figure[]> {
  const games = longGames(sized(20, 2));
  const few = sized(FEW, 20);
  const load = (count: number, label: string): Promise<number> =>
    timeImport(server, sgfFile(games, count, label), count);
  // Warms the code of both.
  await timeMoves(server, games, load(few, 'Warm'));

  const idle: number[][] = [];
  const loaded: number[][] = [];
  const fewSeconds: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    idle.push(await timeMoves(server, games, sleep(sized(IDLE_MS, 100))));
    loaded.push(await timeMoves(server, games, load(2 * few, `Beside ${round}`)));
    fewSeconds.push(await load(few, `Few ${round}`));
  }
  const manySeconds = await load(10 * few, 'Many');
  const [idleMs, busyMs] = [idle, loaded].map((rounds) => percentile(rounds.flat(), 99));
  const growth = manySeconds / percentile(fewSeconds, 50);
  return [
    {
      label: 'games imported',
      value: (10 * few) / manySeconds,
      unit: 'a second',
      target: { atLeast: 300 },
    },
    { label: 'time for ten times the games', value: growth, unit: 'times', target: { under: 12 } },
    { label: 'p99 of a move while idle', value: idleMs, unit: 'ms' },
    { label: 'p99 of a move during an import', value: busyMs, unit: 'ms' },
    { label: 'during over idle', value: busyMs / idleMs, unit: 'times', target: { under: 3 } },
  ];
}

export const importing: Benchmark = {
  name: 'import',
  summary: 'uploading SGF files of 60-move Renju games, and playing meanwhile',
  run: () => withServer(measureImport, NO_RATE_LIMIT),
};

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
  const [second, last] = [1, 4].map((fifth) =>
    percentile(sizes.slice((sizes.length * fifth) / 5, (sizes.length * (fifth + 1)) / 5), 50),
  );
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
  async run() {
    const folder = mkdtempSync(join(tmpdir(), 'gomoku-bench-'));
    const cleanUp = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    process.once('exit', cleanUp);
    const env = { DATABASE_URL: `file:${join(folder, 'games.db')}` };
    const count = sized(ARCHIVED, 200);
    try {
      const command = await measureCommand(folder, env, count);
      return [...command, ...(await withServer((server) => measureExport(server, count), env))];
    } finally {
      cleanUp();
    }
  },
};
