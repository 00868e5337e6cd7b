import type { Benchmark } from './benchmark';
import { loadBuilt } from './built';
import { call } from './client';
import { percentile } from './figures';
import { NO_RATE_LIMIT, withServer } from './server';

const ROUNDS = 3;
const ROUND_MS = 2000;
/** Long, so that the figure shows the searches and not the commits of the games that ask for them. */
const SEARCH_MS = ROUND_MS;

/** The time that each read takes, one after another, for a round. */
async function timeReads(url: string): Promise<number[]> {
  const times: number[] = [];
  const end = performance.now() + ROUND_MS;
  while (performance.now() < end) {
    const start = performance.now();
    await call(url);
    times.push(performance.now() - start);
  }
  return times;
}

/** Does `work` while every thread of both lanes searches, with another search waiting. */
async function whileBusy<Result>(url: string, work: () => Promise<Result>): Promise<Result> {
  const { THREADS_PER_LANE } =
    loadBuilt<typeof import('../../src/players/pool')>('players/pool.js');
  const position = { moves: ['a1', 'o15'] };
  const analysis = { ...position, timeMs: SEARCH_MS };
  const game = { ...position, player1: { computer: { level: 8, timeMs: SEARCH_MS } } };
  let isDone = false;
  const repeat = async (path: string, body: object): Promise<void> => {
    while (!isDone) await call(url + path, body);
  };
  const clients = Array.from({ length: THREADS_PER_LANE + 1 }).flatMap(() => [
    repeat('/analysis', analysis),
    repeat('/games', game),
  ]);
  const [result] = await Promise.all([work().finally(() => (isDone = true)), ...clients]);
  return result;
}

export const busy: Benchmark = {
  name: 'busy',
  summary: 'reading a game, with the pool idle and with every thread searching',
  run: () =>
    withServer(async ({ url }) => {
      const moves = ['h8', 'h9', 'i9', 'g7', 'j10', 'k11'];
      const { id } = await call<{ id: string }>(`${url}/games`, { moves });
      const read = (): Promise<number[]> => timeReads(`${url}/games/${id}`);
      // Starts the threads and warms the code.
      await whileBusy(url, read);
      const idle: number[][] = [];
      const loaded: number[][] = [];
      for (let round = 0; round < ROUNDS; round++) {
        idle.push(await read());
        loaded.push(await whileBusy(url, read));
      }
      const [idleMs, busyMs] = [idle, loaded].map((rounds) => percentile(rounds.flat(), 99));
      return [
        { label: 'p99 while idle', value: idleMs, unit: 'ms' },
        { label: 'p99 while busy', value: busyMs, unit: 'ms' },
        { label: 'busy over idle', value: busyMs / idleMs, unit: 'times', target: { under: 2 } },
      ];
    }, NO_RATE_LIMIT),
};
