/**
 * One client's moves, with the server idle and while another process signs in as fast as it can.
 * The password is right, so no lock-out spares the server its hashing. The flood has twice as many
 * connections as one client may queue, and those that are refused try again at once.
 */
import { fork } from 'node:child_process';
import { on } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Benchmark, Figure } from './benchmark';
import { call } from './client';
import { longGames } from './long-games';
import { NO_RATE_LIMIT, type Server, withServer } from './server';
import type { Answers, FloodOrder } from './sign-in-flood';
import { sized } from './size';
import { slowdownFigures, timeMoves } from './time-moves';

const ROUNDS = 3;
const ROUND_MS = 3000;
const CREDENTIALS = { username: 'Mei', password: 'five in a long row' };

interface Flooder {
  start(order: FloodOrder): void;
  nextReport(): Promise<unknown>;
}

function withFlooder<Result>(use: (flooder: Flooder) => Promise<Result>): Promise<Result> {
  const child = fork(join(__dirname, 'sign-in-flood.ts'), {
    execArgv: ['--require', require.resolve('tsx/cjs')],
  });
  const reports = on(child, 'message', { close: ['exit'] });
  return use({
    start: (order) => void child.send(order),
    async nextReport() {
      const report = await reports.next();
      if (report.done) throw new Error('the process that floods the server has died.');
      return (report.value as unknown[])[0];
    },
  }).finally(() => child.kill());
}

function answerFigures(rounds: readonly Answers[]): Figure[] {
  const total = (status: string): number =>
    rounds.reduce((sum, answers) => sum + (answers[status] ?? 0), 0);
  const expected = ['201', '429', '503'];
  const stray = rounds.flatMap(Object.keys).find((status) => !expected.includes(status));
  if (stray) throw new Error(`a sign-in was answered with ${stray}.`);
  if (total('201') === 0) throw new Error('no sign-in of the flood succeeded.');
  if (total('429') + total('503') === 0) throw new Error('no sign-in of the flood was refused.');
  return expected.map((status) => ({ label: `sign-ins answered ${status}`, value: total(status) }));
}

async function measure(server: Server, flooder: Flooder): Promise<Figure[]> {
  const { url } = server;
  const games = longGames(1);
  await call(`${url}/accounts`, CREDENTIALS);
  const { limits } = await call<{ limits: { queuedPasswordsPerClient: number } }>(`${url}/rules`);
  const connections = 2 * limits.queuedPasswordsPerClient;
  const durationMs = sized(ROUND_MS, 300);

  const rounds: { idle: number[]; flooded: number[]; answers: Answers }[] = [];
  // The first round starts the other process and warms the code.
  for (let round = -1; round < sized(ROUNDS); round++) {
    const idle = await timeMoves(server, games, sleep(durationMs));
    flooder.start({ url, credentials: CREDENTIALS, connections, durationMs });
    const flooded = await timeMoves(server, games, flooder.nextReport());
    const answers = (await flooder.nextReport()) as Answers;
    if (round >= 0) rounds.push({ idle, flooded, answers });
  }
  return [
    ...answerFigures(rounds.map(({ answers }) => answers)),
    ...slowdownFigures(
      'the flood',
      rounds.map(({ idle }) => idle),
      rounds.map(({ flooded }) => flooded),
    ),
  ];
}

export const signIns: Benchmark = {
  name: 'sign-ins',
  summary: 'playing while another process floods the server with sign-ins',
  run: () =>
    withServer((server) => withFlooder((flooder) => measure(server, flooder)), NO_RATE_LIMIT),
};
