/**
 * Fifty clients each play a game, sending a move when the last is answered. Every round measures
 * the echo too, so that a slow spell of the machine falls on both sides of a ratio.
 */
import { join } from 'node:path';
import { findPostgres, startCluster } from '../scratch-postgres';
import type { Benchmark, Figure, Target } from './benchmark';
import { createGame, timed } from './client';
import { checkFinished, drive, type Run } from './drive';
import { percentile } from './figures';
import { type Games, longGames } from './long-games';
import { NO_RATE_LIMIT, type Server, withProcess, withServer } from './server';
import { sized } from './size';

const CLIENTS = 50;
const WARM_UP_ROUNDS = 2;
const ROUNDS = 7;
const ECHO = ['--require', require.resolve('tsx/cjs'), join(__dirname, 'echo.ts')];

/** Gives the games' addresses. */
const create = (server: Server, bodies: readonly object[]): Promise<string[]> =>
  Promise.all(bodies.map((body) => createGame(server, body)));

async function play(server: Server, games: Games, rules: string): Promise<Run> {
  const urls = await create(
    server,
    games.map(() => ({ rules })),
  );
  const run = await drive(games, (client, move) => timed(`${urls[client]}/moves`, { move }));
  await checkFinished(urls);
  return run;
}

/** The games stand one move before their end: still live, and at their largest. */
async function read(server: Server, games: Games): Promise<Run> {
  const urls = await create(
    server,
    games.map((moves) => ({ moves: moves.slice(0, -1) })),
  );
  return drive(games, (client) => timed(urls[client]));
}

interface Trial {
  readonly label: string;
  readonly target?: Target;
  run(): Promise<Run>;
}

async function compare(echo: Server, games: Games, trials: readonly Trial[]): Promise<Figure[]> {
  const rounds: Run[][] = [];
  for (let round = -sized(WARM_UP_ROUNDS, 0); round < sized(ROUNDS); round++) {
    const runs = [await drive(games, (_, move) => timed(echo.url, { move }))];
    for (const trial of trials) runs.push(await trial.run());
    if (round >= 0) rounds.push(runs);
  }
  const median = (valueOf: (runs: Run[]) => number): number => percentile(rounds.map(valueOf), 50);
  return [
    { label: 'echo', value: median(([base]) => base.perSecond), unit: 'a second' },
    ...trials.flatMap(({ label, target }, index): Figure[] => {
      const own = (runs: Run[]): Run => runs[index + 1];
      const latencies = rounds.flatMap((runs) => own(runs).latencies);
      return [
        { label, value: median((runs) => own(runs).perSecond), unit: 'a second' },
        {
          label: '  over the echo',
          value: median((runs) => own(runs).perSecond / runs[0].perSecond),
          unit: 'times',
          target,
        },
        { label: '  p50', value: percentile(latencies, 50), unit: 'ms' },
        { label: '  p99', value: percentile(latencies, 99), unit: 'ms' },
      ];
    }),
  ];
}

function onSqlite(echo: Server, games: Games): Promise<Figure[]> {
  return withServer(
    (server) =>
      compare(echo, games, [
        {
          label: 'durable moves',
          target: { atLeast: 0.5 },
          run: () => play(server, games, 'freestyle'),
        },
        { label: 'reads of a live game', target: { atLeast: 0.8 }, run: () => read(server, games) },
        { label: 'durable Renju moves', run: () => play(server, games, 'renju') },
      ]),
    NO_RATE_LIMIT,
  );
}

async function onPostgres(echo: Server, games: Games): Promise<Figure[]> {
  if (!findPostgres()) {
    console.log('  PostgreSQL is not installed, so its figures are left out.');
    return [];
  }
  const cluster = await startCluster({ durable: true });
  return withServer(
    (server) =>
      compare(echo, games, [
        { label: 'durable moves on PostgreSQL', run: () => play(server, games, 'freestyle') },
        {
          label: 'reads of a live game on PostgreSQL',
          target: { atLeast: 0.45 },
          run: () => read(server, games),
        },
      ]),
    { ...NO_RATE_LIMIT, DATABASE_URL: cluster.url },
  ).finally(() => cluster.stop());
}

export const load: Benchmark = {
  name: 'load',
  summary: '50 clients playing 60-move games, beside a bare Express JSON echo',
  run() {
    const games = longGames(sized(CLIENTS, 4));
    return withProcess(ECHO, async (echo) => [
      ...(await onSqlite(echo, games)),
      ...(await onPostgres(echo, games)),
    ]);
  },
};
