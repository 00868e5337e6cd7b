/** The calls about the visitor's own account. Those that take a password are sent only once. */
import type { operations } from '../generated/api';
import { NEVER_ABORTED } from '../timers';
import { requestWithKey } from './api-key';
import { pendingSignUp, setPendingSignUp } from './memory';
import { client, isFinal, isRefusal, NO_RETRY, request, RETRY_BRIEFLY, TRY_ONCE } from './request';
import { bearer, session, setSession } from './session';
import type { GamePage, SignedIn } from './types';

export interface Credentials {
  readonly username: string;
  readonly password: string;
}

type OwnFilters = NonNullable<operations['listOwnGames']['parameters']['query']>;

/** It tells the page's tokens from the account's others. */
const label = 'web page';

function begin({ account, token }: SignedIn): void {
  setPendingSignUp(null);
  setSession({ username: account.username, token });
}

export async function signUp(credentials: Credentials, signal: AbortSignal): Promise<void> {
  const isRepeat = pendingSignUp() === credentials.username;
  // Saved first, since a visitor who gets no answer may reload the page.
  setPendingSignUp(credentials.username);
  try {
    await requestWithKey(signal, TRY_ONCE, (signal, headers) =>
      client.POST('/accounts', { body: { ...credentials, label }, headers, signal }),
    ).then(begin);
  } catch (error) {
    if (!isRepeat && isFinal(error)) setPendingSignUp(null);
    if (!isRepeat || !isRefusal(error, 'username_taken')) throw error;
    // If it was the earlier try that took the name, the password fits.
    await signIn(credentials, signal).catch((failure: unknown) => {
      throw isRefusal(failure, 'invalid_credentials') ? error : failure;
    });
  }
}

export const signIn = (credentials: Credentials, signal: AbortSignal): Promise<void> =>
  request(signal, TRY_ONCE, (signal) =>
    client.POST('/tokens', { body: { ...credentials, label }, signal }),
  ).then(begin);

/**
 * The browser forgets the token first, so that it is signed out even if the server is away. The
 * token is revoked once `lastRequests`, which still need it, have ended.
 */
export async function signOut(lastRequests: Promise<void>): Promise<void> {
  const options = { params: { path: { tokenId: 'current' } }, headers: bearer(session?.token) };
  setSession(null);
  await Promise.allSettled([lastRequests]);
  await request(NEVER_ABORTED, RETRY_BRIEFLY, (signal) =>
    client.DELETE('/account/tokens/{tokenId}', { ...options, keepalive: true, signal }),
  ).catch((error: unknown) => {
    if (!isRefusal(error, 'invalid_token')) throw error;
  });
  await lastRequests;
}

/** The new password of a change that got no answer, and so may have been made. */
let pendingPassword: string | null = null;

export async function changePassword(
  { current, password }: { current: string; password: string },
  signal: AbortSignal,
): Promise<void> {
  const headers = bearer(session?.token);
  const changeFrom = (current: string): Promise<void> =>
    request(signal, TRY_ONCE, (signal) =>
      client.PUT('/account/password', { body: { current, password }, headers, signal }),
    );
  try {
    await changeFrom(current);
  } catch (error) {
    if (!isFinal(error)) pendingPassword = password;
    if (pendingPassword !== password || !isRefusal(error, 'invalid_credentials')) throw error;
    await changeFrom(password);
  }
  pendingPassword = null;
}

export async function deleteAccount(): Promise<void> {
  await request(NEVER_ABORTED, TRY_ONCE, (signal) =>
    client.DELETE('/account', { headers: bearer(session?.token), signal }),
  );
  setSession(null);
}

/** Unlike the public list, it has the unlisted games too. */
export const listOwnGames = (query: OwnFilters, signal: AbortSignal): Promise<GamePage> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/account/games', { params: { query }, headers: bearer(session?.token), signal }),
  );

/** A game that is gone already counts as deleted, so a lost answer does no harm. */
export const deleteImport = (id: string): Promise<void> =>
  request(NEVER_ABORTED, RETRY_BRIEFLY, (signal) =>
    client.DELETE('/games/{id}', {
      params: { path: { id } },
      headers: bearer(session?.token),
      signal,
    }),
  ).catch((error: unknown) => {
    if (!isRefusal(error, 'game_not_found')) throw error;
  });

export const readOwnGamesFile = (
  query: operations['exportOwnGames']['parameters']['query'],
  signal: AbortSignal,
): Promise<Blob> =>
  request(signal, NO_RETRY, (signal) =>
    client.GET('/account/games/export', {
      params: { query },
      headers: bearer(session?.token),
      parseAs: 'blob',
      signal,
    }),
  );
