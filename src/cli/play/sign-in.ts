/** Signs the terminal game in, with a password or with a token from the environment. */
import { Failure } from '../failure';
import type { Api } from './api';
import type { Terminal } from './terminal';

/** The token is revoked when the command ends. This limits its life if that cannot be done. */
const TOKEN_HOURS = 24;

export interface Account {
  readonly username: string;
  /** It acts as the account. */
  readonly api: Api;
  /** It never fails, and may be called again. */
  readonly signOut: () => Promise<void>;
}

/** Null for a guest. */
export async function signIn(
  guest: Api,
  terminal: Terminal,
  username: string | undefined,
): Promise<Account | null> {
  if (username !== undefined) return withPassword(guest, terminal, username);
  const token = process.env.GOMOKU_TOKEN?.trim();
  return token ? withToken(guest, token) : null;
}

async function withPassword(guest: Api, terminal: Terminal, username: string): Promise<Account> {
  const password = await terminal.askSecret(`Password for ${username}: `);
  if (!password) throw new Failure('No password was given.');
  const { account, token } = await guest.signIn({
    username,
    password,
    label: 'gomoku play',
    expiresInMs: TOKEN_HOURS * 60 * 60 * 1000,
  });
  const api = guest.withAccount(token);
  async function revoke(): Promise<void> {
    if (await api.signOut()) return;
    terminal.say(`Could not sign out. The token expires ${TOKEN_HOURS} hours after signing in.`);
  }
  let revoking: Promise<void> | undefined;
  return { username: account.username, api, signOut: () => (revoking ??= revoke()) };
}

/** The token belongs to whoever set it, so it is not revoked. */
async function withToken(guest: Api, token: string): Promise<Account> {
  // `fetch` would refuse such a header with a message that quotes it.
  if (/[^!-~]/.test(token))
    throw new Failure("GOMOKU_TOKEN is not valid: expected an account's token.");
  const api = guest.withAccount(token);
  const { username } = await api.account();
  return { username, api, signOut: () => Promise.resolve() };
}
