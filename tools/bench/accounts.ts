/** Accounts that the admin vouches for, which spares the benchmarks a slow hash for each. */
import { randomBytes } from 'node:crypto';
import { call, createGame, inParallel } from './client';
import type { Server } from './server';
import { upTo } from './size';

const CLIENTS = 10;

/** The setting that a server needs for the functions below. */
export const WITH_ADMIN = { ADMIN_TOKEN: randomBytes(24).toString('hex') };

export interface Account {
  readonly username: string;
  readonly token: string;
}

/** The first of the two is `player1`. */
export type Pair = readonly [Account, Account];

export async function createAccount({ url }: Server, username: string): Promise<Account> {
  const body = { username, externalId: username };
  const { token } = await call<Account>(`${url}/accounts`, body, WITH_ADMIN.ADMIN_TOKEN);
  return { username, token };
}

export const createPairs = (server: Server, count: number): Promise<Pair[]> =>
  inParallel(upTo(count), CLIENTS, async (index): Promise<Pair> => [
    await createAccount(server, `Host${index}`),
    await createAccount(server, `Rival${index}`),
  ]);

/** Starts a game between two accounts, and gives its address. */
export const seatPair = (
  server: Server,
  [first, second]: Pair,
  body: object = {},
): Promise<string> =>
  createGame(
    server,
    { ...body, player1: { account: first.username }, player2: { account: second.username } },
    WITH_ADMIN.ADMIN_TOKEN,
  );
