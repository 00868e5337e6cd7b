/** This browser's seats, games and API key. Every entry's name starts with the API's address. */
import { load, save } from '../storage';
import { API_ADDRESS } from './address';
import type { Seat } from './types';

export type Tokens = Readonly<Partial<Record<Seat, string>>>;

/** A join that was sent and not yet answered. Sending it again recovers the token. */
export interface PendingJoin {
  readonly key: string;
  readonly name: string | null;
}

/** Games that are still going on are all kept. */
export const FINISHED_GAMES_KEPT = 8;

export const tokensOf = (id: string): Tokens => load(`${API_ADDRESS} tokens ${id}`) ?? {};

/** The games that this browser took part in without an account, the newest first. */
export const ownGameIds = (): string[] => load(`${API_ADDRESS} recent`) ?? [];

/** Those of them that are known to be over, the last to end first. */
export const finishedGameIds = (): string[] => load(`${API_ADDRESS} finished`) ?? [];

export function rememberGame(id: string, tokens?: Tokens): void {
  if (tokens) save(`${API_ADDRESS} tokens ${id}`, { ...tokensOf(id), ...tokens });
  save(`${API_ADDRESS} recent`, [...new Set([id, ...ownGameIds()])]);
}

export function rememberAsFinished(id: string): void {
  const finished = [...new Set([id, ...finishedGameIds()])];
  save(`${API_ADDRESS} finished`, finished);
  for (const old of finished.slice(FINISHED_GAMES_KEPT)) forgetGame(old);
}

/** The game's tokens stay, in case its link is opened again. */
export function forgetGame(id: string): void {
  const without = (ids: readonly string[]): string[] => ids.filter((other) => other !== id);
  save(`${API_ADDRESS} recent`, without(ownGameIds()));
  save(`${API_ADDRESS} finished`, without(finishedGameIds()));
}

export const savedApiKey = (): string | null => load(`${API_ADDRESS} key`);

export const saveApiKey = (key: string | null): void => save(`${API_ADDRESS} key`, key);

/** The username of a sign-up that was sent and not answered, so that the account may exist. */
export const pendingSignUp = (): string | null => load(`${API_ADDRESS} sign-up`);

export const setPendingSignUp = (username: string | null): void =>
  save(`${API_ADDRESS} sign-up`, username);

export const pendingJoin = (id: string): PendingJoin | null => load(`${API_ADDRESS} join ${id}`);

export function setPendingJoin(id: string, join: PendingJoin | null): void {
  save(`${API_ADDRESS} join ${id}`, join);
}
