import { RULE_NAMES } from '../../src/rules/rule-set';
import type { Benchmark } from './benchmark';
import { call } from './client';
import { withServer } from './server';

const SEARCH_MS = 1000;
const SAMPLE_MS = 50;

export const worker: Benchmark = {
  name: 'worker',
  summary: 'what one thread adds to the server, by analysing in every rule set',
  run: () =>
    withServer(async (server) => {
      // The server's own first-use costs are not the worker's.
      await call(`${server.url}/games`, {});
      const before = server.residentMb();
      let peak = before;
      const sample = (): void => void (peak = Math.max(peak, server.residentMb()));
      const sampler = setInterval(sample, SAMPLE_MS);
      const peaks: number[] = [];
      try {
        // One at a time, so the same thread takes them all.
        for (const rules of RULE_NAMES) {
          await call(`${server.url}/analysis`, { rules, moves: ['h8', 'h9'], timeMs: SEARCH_MS });
          sample();
          peaks.push(peak - before);
        }
      } finally {
        clearInterval(sampler);
      }
      return [
        { label: 'peak memory after one rule set', value: peaks[0], unit: 'MB' },
        {
          label: 'peak memory after all',
          value: peak - before,
          unit: 'MB',
          target: { under: 150 },
        },
      ];
    }),
};
