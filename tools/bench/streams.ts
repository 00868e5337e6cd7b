/** 2,000 event streams on one server, while the games that they follow are played to a five. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Benchmark, Figure } from './benchmark';
import { call, createGame, inParallel } from './client';
import { percentile } from './figures';
import { follow, type Follower } from './follower';
import { type Server, withServer } from './server';
import { CLIENTS, LAST_EVENT_LIMIT_MS, measureMemory, MOVES, STREAMS } from './stream-memory';

interface Table {
  readonly url: string;
  readonly followers: Follower[];
  /** The times of each move, by version less one. */
  readonly moves: { readonly sent: number; readonly acknowledged: number }[];
}

async function createTable(server: Server): Promise<Table> {
  return { url: await createGame(server), followers: [], moves: [] };
}

async function play(table: Table, move: string): Promise<void> {
  const sent = performance.now();
  await call(`${table.url}/moves`, { move });
  table.moves.push({ sent, acknowledged: performance.now() });
}

/** Each round moves once in every game, so that all streams stay open until the last. */
async function playAll(tables: readonly Table[], pauseMs: number): Promise<void> {
  for (const move of MOVES) {
    await sleep(pauseMs);
    await inParallel(tables, CLIENTS, (table) => play(table, move));
  }
  const closed = tables.flatMap(({ followers }) => followers.map(({ closed }) => closed));
  await Promise.race([Promise.all(closed), sleep(LAST_EVENT_LIMIT_MS, null, { ref: false })]);
}

const isWhole = ({ deliveries }: Follower): boolean =>
  deliveries.length === MOVES.length &&
  deliveries.every(({ version }, index) => version === index + 1);

/** An event that overtakes its own move's response has a negative delay from acknowledgement. */
function delayFigures(tables: readonly Table[], from: 'sent' | 'acknowledged'): Figure[] {
  const delays = tables.flatMap(({ followers, moves }) =>
    followers
      .filter(isWhole)
      .flatMap(({ deliveries }) => deliveries.map(({ at }, index) => at - moves[index][from])),
  );
  return [50, 99].map((percent) => ({
    label: `move ${from} to delivery, p${percent}`,
    value: percentile(delays, percent),
    unit: 'ms',
  }));
}

async function measure(server: Server, games: number, pauseMs: number): Promise<Figure[]> {
  const tables = await inParallel(Array.from({ length: games }), CLIENTS, () =>
    createTable(server),
  );
  const seats = Array.from({ length: STREAMS }, (_, index) => tables[index % games]);
  const memory = await measureMemory(
    server,
    () =>
      inParallel(seats, CLIENTS, async ({ url, followers }) => followers.push(await follow(url))),
    () => playAll(tables, pauseMs),
  );

  const whole = tables.flatMap(({ followers }) => followers.filter(isWhole)).length;
  return [
    ...memory,
    { label: 'streams with each event once, in order', value: whole, target: { exactly: STREAMS } },
    ...delayFigures(tables, 'acknowledged'),
    ...delayFigures(tables, 'sent'),
  ];
}

export const streams: Benchmark = {
  name: 'streams',
  summary: '1,000 games with two event streams each',
  run: () => withServer((server) => measure(server, STREAMS / 2, 0)),
};

export const spectators: Benchmark = {
  name: 'spectators',
  summary: 'one game with 2,000 event streams',
  // Without the pause, a delay would include the queue left by the move before.
  run: () => withServer((server) => measure(server, 1, 250)),
};
