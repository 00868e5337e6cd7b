/** As `streams`, but each of the 2,000 streams belongs to an account that plays in one of the games. */
import { setTimeout as sleep } from 'node:timers/promises';
import { type Account, createPairs, seatPair, WITH_ADMIN } from './accounts';
import type { Benchmark, Figure } from './benchmark';
import { call, inParallel, send } from './client';
import { onMessages } from './follower';
import { type Server, withServer } from './server';
import { CLIENTS, LAST_EVENT_LIMIT_MS, measureMemory, MOVES, STREAMS } from './stream-memory';

const POLL_MS = 50;

/** A game as a stream showed it. */
interface State {
  readonly id: string;
  readonly version: number;
}

interface Watcher {
  readonly account: Account;
  readonly gameUrl: string;
  readonly states: State[];
}

async function watch({ url }: Server, { account, states }: Watcher): Promise<void> {
  const res = await send(`${url}/account/events`, undefined, account.token);
  onMessages<{ games: State[] }>(res, ({ games }) => {
    for (const { id, version } of games) states.push({ id, version });
  });
}

const hasSeenEnd = ({ states }: Watcher): boolean => states.at(-1)?.version === MOVES.length;

/** A stream may skip states, but it must lead from its own game's start to the end, and never go back. */
const isWhole = (watcher: Watcher): boolean =>
  hasSeenEnd(watcher) &&
  watcher.states.every(
    ({ id, version }, index) =>
      watcher.gameUrl.endsWith(`/${id}`) &&
      (index === 0 ? version === 0 : version > watcher.states[index - 1].version),
  );

async function playAll(tables: readonly Watcher[][]): Promise<void> {
  for (const [index, move] of MOVES.entries()) {
    await inParallel(tables, CLIENTS, (seats) => {
      const { gameUrl, account } = seats[index % 2];
      return call(`${gameUrl}/moves`, { move }, account.token);
    });
  }
  const deadline = performance.now() + LAST_EVENT_LIMIT_MS;
  while (!tables.flat().every(hasSeenEnd) && performance.now() < deadline) await sleep(POLL_MS);
}

async function measure(server: Server): Promise<Figure[]> {
  const tables = await inParallel(await createPairs(server, STREAMS / 2), CLIENTS, async (pair) => {
    const gameUrl = await seatPair(server, pair);
    return pair.map((account): Watcher => ({ account, gameUrl, states: [] }));
  });
  const watchers = tables.flat();
  const memory = await measureMemory(
    server,
    () => inParallel(watchers, CLIENTS, (watcher) => watch(server, watcher)),
    () => playAll(tables),
  );
  const whole = watchers.filter(isWhole).length;
  return [
    ...memory,
    {
      label: 'streams that followed a game to its end',
      value: whole,
      target: { exactly: STREAMS },
    },
  ];
}

export const accountStreams: Benchmark = {
  name: 'account-streams',
  summary: '2,000 accounts, each with an event stream and a game',
  run: () => withServer(measure, WITH_ADMIN),
};
