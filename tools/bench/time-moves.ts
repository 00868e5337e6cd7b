import type { Figure } from './benchmark';
import { call, timed } from './client';
import { percentile } from './figures';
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

/** Compares moves on an idle server with moves during `what`. Each side has one list of times a round. */
export function slowdownFigures(what: string, idle: number[][], busy: number[][]): Figure[] {
  const [idleMs, busyMs] = [idle, busy].map((rounds) => percentile(rounds.flat(), 99));
  return [
    { label: 'p99 of a move while idle', value: idleMs, unit: 'ms' },
    { label: `p99 of a move during ${what}`, value: busyMs, unit: 'ms' },
    { label: 'during over idle', value: busyMs / idleMs, unit: 'times', target: { under: 3 } },
  ];
}
