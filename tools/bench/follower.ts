/** Readers of event streams. */
import type { IncomingMessage } from 'node:http';
import { send } from './client';

export interface Delivery {
  readonly version: number;
  readonly at: number;
}

export interface Follower {
  readonly deliveries: readonly Delivery[];
  readonly closed: Promise<void>;
}

/** Calls `listener` with each message's data, and the time at which it came. */
export function onMessages<Data>(
  res: IncomingMessage,
  listener: (data: Data, at: number) => void,
): void {
  let unfinished = '';
  res.setEncoding('utf8').on('data', (chunk: string) => {
    const at = performance.now();
    const lines = (unfinished + chunk).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines.filter((line) => line.startsWith('data:')))
      listener(JSON.parse(line.slice('data:'.length)) as Data, at);
  });
}

/** Notes which of a game's events came, and when. */
export async function follow(gameUrl: string): Promise<Follower> {
  const res = await send(`${gameUrl}/events`);
  const deliveries: Delivery[] = [];
  onMessages<{ events: { version: number }[] }>(res, ({ events }, at) => {
    for (const { version } of events) deliveries.push({ version, at });
  });
  return { deliveries, closed: new Promise((resolve) => res.once('close', resolve)) };
}
