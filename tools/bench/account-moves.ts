/**
 * The games of `load`, played with seat tokens and with the tokens of 100 accounts. Every round
 * measures both on one server, and they take turns to go first.
 */
import { createPairs, type Pair, seatPair, WITH_ADMIN } from './accounts';
import type { Benchmark, Figure } from './benchmark';
import { call, timed } from './client';
import { checkFinished, drive } from './drive';
import { percentile } from './figures';
import { type Games, longGames } from './long-games';
import { NO_RATE_LIMIT, type Server, withServer } from './server';
import { sized } from './size';

const CLIENTS = 50;
const WARM_UP_ROUNDS = 2;
const ROUNDS = 9;

interface Table {
  readonly url: string;
  /** The first mover's token, and then the other's. */
  readonly tokens: readonly string[];
}

async function seatGuests({ url }: Server, [first, second]: Pair): Promise<Table> {
  const { id, tokens } = await call<{ id: string; tokens: Record<string, string> }>(
    `${url}/games`,
    {
      access: 'tokens',
      player1: { name: first.username },
      player2: { name: second.username },
    },
  );
  return { url: `${url}/games/${id}`, tokens: [tokens.player1, tokens.player2] };
}

async function seatAccounts(server: Server, pair: Pair): Promise<Table> {
  return { url: await seatPair(server, pair), tokens: pair.map(({ token }) => token) };
}

async function movesPerSecond(tables: readonly Table[], games: Games): Promise<number> {
  const played = tables.map(() => 0);
  const { perSecond } = await drive(games, (client, move) => {
    const { url, tokens } = tables[client];
    return timed(`${url}/moves`, { move }, tokens[played[client]++ % 2]);
  });
  await checkFinished(tables.map(({ url }) => url));
  return perSecond;
}

async function measure(server: Server): Promise<Figure[]> {
  const games = longGames(sized(CLIENTS, 4));
  const pairs = await createPairs(server, games.length);
  const sides = [seatGuests, seatAccounts];
  const rounds: number[][] = [];
  for (let round = -sized(WARM_UP_ROUNDS, 0); round < sized(ROUNDS); round++) {
    const rates: number[] = [];
    for (const side of round % 2 === 0 ? [0, 1] : [1, 0]) {
      const tables = await Promise.all(pairs.map((pair) => sides[side](server, pair)));
      rates[side] = await movesPerSecond(tables, games);
    }
    if (round >= 0) rounds.push(rates);
  }
  const median = (valueOf: (rates: number[]) => number): number =>
    percentile(rounds.map(valueOf), 50);
  return [
    { label: 'durable moves, seat token', value: median(([seat]) => seat), unit: 'a second' },
    {
      label: "durable moves, account's token",
      value: median(([, account]) => account),
      unit: 'a second',
    },
    {
      label: '  over the seat token',
      value: median(([seat, account]) => account / seat),
      unit: 'times',
      target: { atLeast: 0.9 },
    },
  ];
}

export const accountMoves: Benchmark = {
  name: 'account-moves',
  summary: "50 clients playing 60-move games, with seat tokens and with accounts' tokens",
  run: () => withServer(measure, { ...NO_RATE_LIMIT, ...WITH_ADMIN }),
};
