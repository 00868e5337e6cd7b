/**
 * What 100,000 games cost. Playing them all to 60 moves would take most of an hour, so:
 *
 * - Disk is the growth of the database while 50 clients play 250 games of 60 moves.
 * - Memory is that same server's while it goes on to 100,000 games. The further games are short:
 *   each is created with eight stones and won by one move. A leak for each game or request shows.
 * - Speed is compared between two databases, filled to 10,000 and 100,000 games by copying the
 *   rows of the long games. Their servers are asked in turn, one request at a time, and the medians
 *   are compared. A cold read is of a game that the server has never loaded; the system's file
 *   cache is warm. What the rare filters match is oldest, so that a scan would cross every game.
 */
import { join } from 'node:path';
import type { Benchmark, Figure } from './benchmark';
import { call, createGame, inParallel, timed } from './client';
import { compareSizes } from './compare-sizes';
import { secondAndLastFifth } from './figures';
import { GAME_LENGTH, type Games, longGames } from './long-games';
import { withScratchFolder } from './scratch-folder';
import { type Server, serving } from './server';
import { sized, upTo } from './size';
import { copyDatabase, databaseBytes, growTo } from './stored-games';

const CLIENTS = 50;
const FEW = 10_000;
const MANY = 100_000;
const LONG_GAMES = 250;
const PAGE = 20;
const WHITE_WON = "winner = 'white'";
const SHORT_GAME = { moves: 'h8 a1 i8 a2 j8 a3 k8 a4'.split(' '), last: 'l8' };
const RARE_GAMES = [
  { rules: 'renju', moves: ['h8', 'h9', 'h10', 'pass', 'pass'] },
  { opening: 'swap2', player1: { name: 'Rare' }, player2: { vacant: true } },
];

async function measureDisk(server: Server, file: string, games: Games): Promise<Figure> {
  const count = sized(LONG_GAMES, 10);
  const before = databaseBytes(file);
  await inParallel(upTo(count), CLIENTS, async (index) => {
    const url = await createGame(server, {
      player1: { name: `Player ${index % 2}` },
      player2: { name: `Guest ${index}` },
    });
    for (const move of games[index % games.length]) await timed(`${url}/moves`, { move });
  });
  const value = (databaseBytes(file) - before) / count / 1000;
  return { label: 'disk for a 60-move game', value, unit: 'KB', target: { under: 4 } };
}

async function measureMemory(server: Server): Promise<Figure[]> {
  const count = sized(MANY, 1000);
  const samples: number[] = [];
  await inParallel(upTo(count), CLIENTS, async (index) => {
    const url = await createGame(server, { moves: SHORT_GAME.moves });
    await timed(`${url}/moves`, { move: SHORT_GAME.last });
    if (index % 100 === 0) samples.push(server.residentMb());
  });
  // The first fifth fills the cache.
  const [second, last] = secondAndLastFifth(samples);
  return [
    { label: 'games played', value: count },
    { label: 'memory, peak', value: Math.max(...samples), unit: 'MB', target: { under: 400 } },
    { label: 'memory, second fifth of the games', value: second, unit: 'MB' },
    { label: 'memory, last fifth', value: last, unit: 'MB' },
    { label: 'last over second', value: last / second, unit: 'times', target: { under: 1.1 } },
  ];
}

interface Stored {
  readonly server: Server;
  readonly ids: readonly string[];
}

async function compareLists(both: readonly Stored[], rareUntil: string): Promise<Figure[]> {
  const [{ server }] = both;
  const { nextCursor } = await call<{ nextCursor: string }>(
    `${server.url}/games?until=${rareUntil}&limit=1`,
  );
  const queries = [
    ...['', 'status=finished', 'status=waiting', 'rules=freestyle', 'rules=renju'],
    ...['opening=free', 'opening=swap2', 'winner=white', 'winner=none'],
    ...['player=Player+0', 'player=Rare', 'since=2000-01-01', `until=${rareUntil}`],
    `cursor=${nextCursor}`,
  ];
  const figures: Figure[] = [];
  for (const query of queries) {
    for (const { server } of both) {
      const { games } = await call<{ games: unknown[] }>(`${server.url}/games?${query}`);
      if (games.length !== PAGE) throw new Error(`?${query} listed ${games.length} games.`);
    }
    const label = `list ${query.replace(/^(since|until|cursor)=.*/, '$1')}`;
    figures.push(
      ...(await compareSizes(label, both, ({ server }) => timed(`${server.url}/games?${query}`))),
    );
  }
  return figures;
}

async function compareAll(
  both: readonly Stored[],
  games: Games,
  rareUntil: string,
): Promise<Figure[]> {
  const playing = new Map<Server, string>();
  return [
    ...(await compareLists(both, rareUntil)),
    ...(await compareSizes('a cold read', both, ({ server, ids }, index) =>
      timed(`${server.url}/games/${ids[index]}`),
    )),
    ...(await compareSizes('a move', both, async ({ server }, index) => {
      if (index % GAME_LENGTH === 0) playing.set(server, await createGame(server, {}));
      return timed(`${playing.get(server)}/moves`, { move: games[0][index % GAME_LENGTH] });
    })),
  ];
}

async function measure(folder: string): Promise<Figure[]> {
  const [played, few, many] = ['played', 'few', 'many'].map((name) => join(folder, `${name}.db`));
  const games = longGames(sized(CLIENTS, 4));
  let rareUntil = '';
  const costs = await serving(played, async (server) => {
    for (const body of RARE_GAMES)
      await inParallel(upTo(PAGE + 1), CLIENTS, () => createGame(server, body));
    rareUntil = new Date().toISOString();
    const disk = await measureDisk(server, played, games);
    for (const file of [few, many]) copyDatabase(played, file);
    return [disk, ...(await measureMemory(server))];
  });

  const fewIds = growTo(few, sized(FEW, 200), WHITE_WON);
  const manyIds = growTo(many, sized(MANY, 2000), WHITE_WON);
  const speeds = await serving(few, (small) =>
    serving(many, (large) => {
      const both = [
        { server: small, ids: fewIds },
        { server: large, ids: manyIds },
      ];
      return compareAll(both, games, rareUntil);
    }),
  );
  return [...costs, ...speeds];
}

export const scale: Benchmark = {
  name: 'scale',
  summary: 'disk and memory over 100,000 games, and speed with them stored against 10,000',
  run: () => withScratchFolder(measure),
};
