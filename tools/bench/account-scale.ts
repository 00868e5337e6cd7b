/**
 * Whether other people's games and accounts slow an account's lists or the leaderboard. Two
 * databases are compared as in `scale`. The account that asks has the same games in both, and they
 * are the oldest, so that a scan would cross every other game.
 */
import { join } from 'node:path';
import { type Account, createAccount, type Pair, seatPair, WITH_ADMIN } from './accounts';
import type { Benchmark, Figure } from './benchmark';
import { call, inParallel, timed } from './client';
import { compareSizes } from './compare-sizes';
import { withScratchFolder } from './scratch-folder';
import { type Server, serving } from './server';
import { sized, upTo } from './size';
import { MODELS, populate } from './stored-accounts';
import { copyDatabase } from './stored-games';

const GAMES = 100_000;
const ACCOUNTS = 10_000;
const CLIENTS = 10;
const PAGE = 20;
/** How far down the leaderboard its deep page starts. */
const DEPTH = 0.9;
const MOVES = 'h8 a1 i8 a2 j8 a3 k8 a4 l8'.split(' ');
/** After these many moves it is the first player's turn, it is the second's, and the game is won. */
const [MY_TURN, THEIR_TURN, WON] = [2, 3, MOVES.length];

interface Page {
  readonly games?: readonly unknown[];
  readonly accounts?: readonly unknown[];
  readonly nextCursor: string | null;
}

async function play(server: Server, pair: Pair, length: number): Promise<void> {
  const url = await seatPair(server, pair);
  for (const [index, move] of MOVES.slice(0, length).entries())
    await call(`${url}/moves`, { move }, pair[index % 2].token);
}

/** Plays the games of the account that will ask, and the games to copy, of which a fifth are unfinished. */
async function seed(server: Server): Promise<Account> {
  const [me, rival, first, second] = await inParallel(['Mei', 'Bo', ...MODELS], CLIENTS, (name) =>
    createAccount(server, name),
  );
  const lengths = upTo(PAGE + 1).flatMap(() => [MY_TURN, THEIR_TURN, WON]);
  await inParallel(lengths, CLIENTS, (length) => play(server, [me, rival], length));
  for (const length of [MY_TURN, WON, WON, WON, WON]) await play(server, [first, second], length);
  return me;
}

async function deepPage(firstPage: string): Promise<string> {
  const pages = [firstPage];
  for (;;) {
    const { nextCursor } = await call<Page>(pages[pages.length - 1]);
    if (nextCursor === null) return pages[Math.floor((pages.length - 1) * DEPTH)];
    pages.push(`${firstPage}&cursor=${nextCursor}`);
  }
}

async function comparePages(label: string, urls: string[], token?: string): Promise<Figure[]> {
  for (const url of urls) {
    const { games, accounts } = await call<Page>(url, undefined, token);
    const length = (games ?? accounts)?.length;
    if (length !== PAGE) throw new Error(`${url} listed ${length} items.`);
  }
  return compareSizes(label, urls, (url) => timed(url, undefined, token));
}

async function compareAll(both: readonly Server[], me: Account): Promise<Figure[]> {
  const urlsOf = (path: string): string[] => both.map(({ url }) => url + path);
  const figures: Figure[] = [];
  for (const query of ['', '?status=playing', '?myTurn=true']) {
    const path = `/account/games${query}`;
    figures.push(...(await comparePages(path, urlsOf(path), me.token)));
  }
  figures.push(...(await comparePages('/games?account=', urlsOf(`/games?account=${me.username}`))));
  for (const provisional of [false, true]) {
    const label = provisional ? 'leaderboard with provisional' : 'leaderboard';
    const urls = urlsOf(`/leaderboard?rules=freestyle&provisional=${provisional}`);
    figures.push(
      ...(await comparePages(label, urls)),
      ...(await comparePages(`${label}, deep`, await Promise.all(urls.map(deepPage)))),
    );
  }
  return figures;
}

async function measure(folder: string): Promise<Figure[]> {
  const [played, few, many] = ['played', 'few', 'many'].map((name) => join(folder, `${name}.db`));
  const me = await serving(played, seed, WITH_ADMIN);
  for (const file of [few, many]) copyDatabase(played, file);
  const [games, accounts] = [sized(GAMES / 10, 200), sized(ACCOUNTS / 10, 100)];
  populate(few, games, accounts);
  populate(many, 10 * games, 10 * accounts);
  return serving(few, (small) => serving(many, (large) => compareAll([small, large], me)));
}

export const accountScale: Benchmark = {
  name: 'account-scale',
  summary: 'my games and the leaderboard with 100,000 games and 10,000 accounts, against a tenth',
  run: () => withScratchFolder(measure),
};
