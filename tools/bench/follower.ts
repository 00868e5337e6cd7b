/** One reader of a game's event stream, which notes what came and when. */
import { send } from './client';

export interface Delivery {
  readonly version: number;
  readonly at: number;
}

export interface Follower {
  readonly deliveries: readonly Delivery[];
  readonly closed: Promise<void>;
}

export async function follow(gameUrl: string): Promise<Follower> {
  const res = await send(`${gameUrl}/events`);
  const deliveries: Delivery[] = [];
  let unfinished = '';
  res.setEncoding('utf8').on('data', (chunk: string) => {
    const at = performance.now();
    const lines = (unfinished + chunk).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines.filter((line) => line.startsWith('data:'))) {
      const { events } = JSON.parse(line.slice('data:'.length)) as {
        events: { version: number }[];
      };
      for (const { version } of events) deliveries.push({ version, at });
    }
  });
  return { deliveries, closed: new Promise((resolve) => res.once('close', resolve)) };
}
