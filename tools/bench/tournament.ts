import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from '../../src/engine/random';
import type { Benchmark, Figure } from './benchmark';
import { call, inParallel, timed } from './client';
import { percentile } from './figures';
import { longGames } from './long-games';
import { NO_RATE_LIMIT, type Server, withServer } from './server';
import { sized } from './size';
import { slowdownFigures, timeMoves } from './time-moves';

const ROUNDS = 9;
const IDLE_MS = 1000;
const DRAW_SHARE = 0.1;

async function measure(server: Server): Promise<Figure[]> {
  const games = longGames(1);
  const random = seededRandom(17);
  const settings = { name: 'Open', rounds: ROUNDS };
  const { id, token } = await call<{ id: string; token: string }>(
    `${server.url}/tournaments`,
    settings,
  );
  const url = `${server.url}/tournaments/${id}`;
  for (let number = sized(500, 30); number > 0; number--)
    await call(`${url}/entrants`, { name: `Player ${number}`, rating: 1000 + number }, token);

  const finish = async (number: number): Promise<void> => {
    const { boards } = await call<{ boards: unknown[] }>(`${url}/rounds/${number}`);
    const results = boards.map(() =>
      random() < DRAW_SHARE ? '1/2-1/2' : random() < 0.5 ? '1-0' : '0-1',
    );
    await inParallel([...results.entries()], 4, ([index, result]) =>
      timed(`${url}/rounds/${number}/boards/${index + 1}`, { result }, token, 'PUT'),
    );
  };

  // Warms the code of moves.
  await timeMoves(server, games, sleep(sized(IDLE_MS, 100)));
  const seconds: number[] = [];
  const idle: number[][] = [];
  const loaded: number[][] = [];
  for (let number = 1; number <= ROUNDS; number++) {
    idle.push(await timeMoves(server, games, sleep(sized(IDLE_MS, 100))));
    const pairing = timed(`${url}/rounds`, { number }, token);
    loaded.push(await timeMoves(server, games, pairing));
    seconds.push((await pairing) / 1000);
    await finish(number);
  }
  return [
    { label: 'slowest round', value: Math.max(...seconds), unit: 's', target: { under: 5 } },
    { label: 'median round', value: percentile(seconds, 50), unit: 's' },
    ...slowdownFigures('pairing', idle, loaded),
    { label: 'slowest move during pairing', value: Math.max(...loaded.flat()), unit: 'ms' },
  ];
}

export const tournament: Benchmark = {
  name: 'tournament',
  summary: `pairing ${ROUNDS} rounds of an online Swiss of 500 with their games, and playing meanwhile`,
  run: () => withServer(measure, NO_RATE_LIMIT),
};
