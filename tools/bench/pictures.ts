import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Benchmark, Figure } from './benchmark';
import { createGame, send } from './client';
import { percentile } from './figures';
import { longGames } from './long-games';
import { NO_RATE_LIMIT, type Server, withServer } from './server';
import { sized } from './size';
import { slowdownFigures, timeMoves } from './time-moves';

const ROUNDS = 3;
const IDLE_MS = 2000;

async function measure(server: Server): Promise<Figure[]> {
  const games = longGames(sized(6, 2));
  const urls = await Promise.all(games.map((moves) => createGame(server, { moves })));
  const times: number[] = [];
  const sizes: number[] = [];
  // Each round asks for another delay, so that no file comes from the cache.
  const drawAll = async (round: number): Promise<void> => {
    for (const url of urls) {
      const start = performance.now();
      sizes.push((await buffer(await send(`${url}/board.gif?delayMs=${500 + 10 * round}`))).length);
      times.push(performance.now() - start);
    }
  };
  // Warms the code of both.
  await timeMoves(server, games, drawAll(ROUNDS));

  const idle: number[][] = [];
  const loaded: number[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    idle.push(await timeMoves(server, games, sleep(sized(IDLE_MS, 100))));
    loaded.push(await timeMoves(server, games, drawAll(round)));
  }
  return [
    { label: 'largest GIF', value: Math.max(...sizes) / 1000, unit: 'KB', target: { under: 150 } },
    { label: 'median time for a GIF', value: percentile(times, 50), unit: 'ms' },
    ...slowdownFigures('the making of GIFs', idle, loaded),
  ];
}

export const pictures: Benchmark = {
  name: 'pictures',
  summary: 'making GIFs of 60-move games, and playing meanwhile',
  run: () => withServer(measure, NO_RATE_LIMIT),
};
