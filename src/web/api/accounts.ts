/** The calls about the visitor's own account. Those that take a password are sent only once. */
import { NEVER_ABORTED } from '../timers';
import { requestWithKey } from './api-key';
import type { Filters } from './reading';
import { client, isRefusal, NO_RETRY, request, RETRY_BRIEFLY } from './request';
import { bearer, session, setSession } from './session';
import type { GamePage, SignedIn } from './types';

export interface Credentials {
  readonly username: string;
  readonly password: string;
}

/** It tells the page's tokens from the account's others. */
const label = 'web page';

const begin = ({ account, token }: SignedIn): void =>
  setSession({ username: account.username, token });

export const signUp = (credentials: Credentials, signal: AbortSignal): Promise<void> =>
  requestWithKey(signal, NO_RETRY, (signal, headers) =>
    client.POST('/accounts', { body: { ...credentials, label }, headers, signal }),
  ).then(begin);

export const signIn = (credentials: Credentials, signal: AbortSignal): Promise<void> =>
  request(signal, NO_RETRY, (signal) =>
    client.POST('/tokens', { body: { ...credentials, label }, signal }),
  ).then(begin);

/** The browser forgets the token first, so that it is signed out even if the server is away. */
export async function signOut(): Promise<void> {
  const options = { params: { path: { tokenId: 'current' } }, headers: bearer(session?.token) };
  setSession(null);
  await request(NEVER_ABORTED, RETRY_BRIEFLY, (signal) =>
    client.DELETE('/account/tokens/{tokenId}', { ...options, keepalive: true, signal }),
  ).catch((error: unknown) => {
    if (!isRefusal(error, 'invalid_token')) throw error;
  });
}

export const changePassword = (
  body: { current: string; password: string },
  signal: AbortSignal,
): Promise<void> =>
  request(signal, NO_RETRY, (signal) =>
    client.PUT('/account/password', { body, headers: bearer(session?.token), signal }),
  );

export async function deleteAccount(): Promise<void> {
  await request(NEVER_ABORTED, NO_RETRY, (signal) =>
    client.DELETE('/account', { headers: bearer(session?.token), signal }),
  );
  setSession(null);
}

/** Unlike the public list, it has the unlisted games too. */
export const listOwnGames = (query: Filters, signal: AbortSignal): Promise<GamePage> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/account/games', { params: { query }, headers: bearer(session?.token), signal }),
  );
