/**
 * The process that `sign-ins` forks. For each order it floods the server, and reports twice: when
 * the time is up, and when the sign-ins that were still queued have been answered.
 */
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { ask } from './client';

export interface FloodOrder {
  readonly url: string;
  readonly credentials: { readonly username: string; readonly password: string };
  readonly connections: number;
  readonly durationMs: number;
}

/** How many answers had each status. */
export type Answers = Record<string, number>;

async function flood({ url, credentials, connections, durationMs }: FloodOrder): Promise<void> {
  const answers: Answers = {};
  let isDone = false;
  const repeat = async (): Promise<void> => {
    while (!isDone) {
      const res = await ask(`${url}/tokens`, credentials);
      await once(res.resume(), 'end');
      const status = String(res.statusCode);
      answers[status] = (answers[status] ?? 0) + 1;
    }
  };
  const clients = Array.from({ length: connections }, repeat);
  await sleep(durationMs);
  isDone = true;
  process.send?.('time is up');
  await Promise.all(clients);
  process.send?.(answers);
}

process.on('message', (order: FloodOrder) => void flood(order));
process.on('disconnect', () => process.exit());
