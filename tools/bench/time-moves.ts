import { call, timed } from './client';
import type { Games } from './long-games';
import type { Server } from './server';

/** The times of one client's moves, one after another, until `work` is done. */
export async function timeMoves(
  { url }: Server,
  games: Games,
  work: Promise<unknown>,
): Promise<number[]> {
  let isDone = false;
  const times: number[] = [];
  const play = async (): Promise<void> => {
    while (!isDone) {
      const { id } = await call<{ id: string }>(`${url}/games`, {});
      for (const move of games[0])
        if (!isDone) times.push(await timed(`${url}/games/${id}/moves`, { move }));
    }
  };
  await Promise.all([work.finally(() => (isDone = true)), play()]);
  return times;
}
