/** Uploads of generated games of 60 moves that differ in a player's name. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { ImportReport } from '../../src/service/archive/archive';
import type { Benchmark, Figure } from './benchmark';
import { call } from './client';
import { untilCounted } from './explorer-client';
import { percentile } from './figures';
import { longGames, sgfFile } from './long-games';
import { NO_RATE_LIMIT, type Server, withServer } from './server';
import { sized } from './size';
import { slowdownFigures, timeMoves } from './time-moves';

const FEW = 400;
const ROUNDS = 3;
const IDLE_MS = 1500;

/** In seconds. */
async function timeImport({ url }: Server, file: Buffer, count: number): Promise<number> {
  const start = performance.now();
  const { imported } = await call<ImportReport>(`${url}/games/import`, file);
  const stored = imported.filter(({ duplicate }) => !duplicate).length;
  if (stored !== count) throw new Error(`${stored} of ${count} games were imported.`);
  return (performance.now() - start) / 1000;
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
    // The server is not idle until the explorer has counted the previous round's games.
    await untilCounted(server);
    idle.push(await timeMoves(server, games, sleep(sized(IDLE_MS, 100))));
    loaded.push(await timeMoves(server, games, load(2 * few, `Beside ${round}`)));
    fewSeconds.push(await load(few, `Few ${round}`));
  }
  const manySeconds = await load(10 * few, 'Many');
  const growth = manySeconds / percentile(fewSeconds, 50);
  return [
    {
      label: 'games imported',
      value: (10 * few) / manySeconds,
      unit: 'a second',
      target: { atLeast: 500 },
    },
    { label: 'time for ten times the games', value: growth, unit: 'times', target: { under: 12 } },
    ...slowdownFigures('an import', idle, loaded),
  ];
}

export const importing: Benchmark = {
  name: 'import',
  summary: 'uploading SGF files of 60-move Renju games, and playing meanwhile',
  run: () => withServer(measureImport, NO_RATE_LIMIT),
};
