import { setTimeout as sleep } from 'node:timers/promises';
import type { Benchmark } from './benchmark';
import { call } from './client';
import { withServer } from './server';

const REST_MS = 3000;

export const idle: Benchmark = {
  name: 'idle',
  summary: 'a server at rest after one move',
  run: () =>
    withServer(async (server) => {
      // Prisma loads its query compiler at first use, so an untouched server would look smaller.
      const { id } = await call<{ id: string }>(`${server.url}/games`, {});
      await call(`${server.url}/games/${id}/moves`, { move: 'h8' });
      await call(`${server.url}/games`);
      await sleep(REST_MS);
      return [
        {
          label: 'resident memory',
          value: server.residentMb(),
          unit: 'MB',
          target: { under: 250 },
        },
      ];
    }),
};
