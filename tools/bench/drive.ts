/** Clients that each play a game, sending a move when the last is answered. */
import { call } from './client';
import type { Games } from './long-games';

export interface Run {
  readonly perSecond: number;
  readonly latencies: readonly number[];
}

/** Each client makes one request for each move of its game. */
export async function drive(
  games: Games,
  request: (client: number, move: string) => Promise<number>,
): Promise<Run> {
  const latencies: number[] = [];
  const start = performance.now();
  await Promise.all(
    games.map(async (moves, client) => {
      for (const move of moves) latencies.push(await request(client, move));
    }),
  );
  return { perSecond: (latencies.length * 1000) / (performance.now() - start), latencies };
}

export async function checkFinished(gameUrls: readonly string[]): Promise<void> {
  for (const url of gameUrls) {
    const { status } = await call<{ status: string }>(url);
    if (status !== 'finished') throw new Error(`${url} was played out, and is ${status}.`);
  }
}
