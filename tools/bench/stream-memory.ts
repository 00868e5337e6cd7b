/** What the benchmarks of event streams share: their size, their game and how they measure memory. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Figure } from './benchmark';
import type { Server } from './server';

export const STREAMS = 2000;
export const CLIENTS = 10;
export const LAST_EVENT_LIMIT_MS = 10_000;
export const MOVES = 'h8 h9 i9 g7 i7 i8 g9 j6 j7 k6 k7 l7 j8 i6 h6 l6 m6 g5 h10 l9 g11'.split(' ');
const REST_MS = 1000;
const SAMPLE_MS = 100;

async function peakMbDuring(server: Server, work: Promise<void>): Promise<number> {
  let peak = server.residentMb();
  const sampler = setInterval(() => (peak = Math.max(peak, server.residentMb())), SAMPLE_MS);
  await work.finally(() => clearInterval(sampler));
  return Math.max(peak, server.residentMb());
}

export async function measureMemory(
  server: Server,
  openStreams: () => Promise<unknown>,
  play: () => Promise<void>,
): Promise<Figure[]> {
  await sleep(REST_MS);
  const before = server.residentMb();
  await openStreams();
  await sleep(REST_MS);
  const open = server.residentMb();
  const peak = await peakMbDuring(server, play());
  const memory = { unit: 'MB', target: { under: 150 } };
  return [
    { label: 'resident memory before the streams', value: before, unit: 'MB' },
    { label: 'extra memory, streams open', value: open - before, ...memory },
    { label: 'extra memory, peak during play', value: peak - before, ...memory },
  ];
}
