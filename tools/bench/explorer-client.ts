/** Asks a server's explorer, and waits for it to count the games that have finished. */
import { setTimeout as sleep } from 'node:timers/promises';
import { call } from './client';
import type { Server } from './server';

const POLL_MS = 100;
/** Counting that is slower than this is taken to be stuck. */
const SLOWEST_GAME_MS = 100;

interface Exploration {
  readonly games: number;
  readonly pending: number;
  readonly moves: readonly { readonly point: string }[];
}

export const explore = ({ url }: Server, query = ''): Promise<Exploration> =>
  call(`${url}/explorer?${query}`);

/** Waits until nothing is pending, and gives how many games a second were counted meanwhile. */
export async function untilCounted(server: Server): Promise<number> {
  const [{ pending }, start] = [await explore(server), performance.now()];
  while ((await explore(server)).pending > 0) {
    if (performance.now() - start > (pending + 100) * SLOWEST_GAME_MS)
      throw new Error('the explorer has stopped counting.');
    await sleep(POLL_MS);
  }
  return (pending * 1000) / (performance.now() - start);
}
