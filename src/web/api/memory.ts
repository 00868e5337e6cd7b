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

const RECENT_GAMES = 8;

export const tokensOf = (id: string): Tokens => load(`${API_ADDRESS} tokens ${id}`) ?? {};

export const recentGames = (): string[] => load(`${API_ADDRESS} recent`) ?? [];

export function rememberGame(id: string, tokens?: Tokens): void {
  if (tokens) save(`${API_ADDRESS} tokens ${id}`, { ...tokensOf(id), ...tokens });
  save(`${API_ADDRESS} recent`, [...new Set([id, ...recentGames()])].slice(0, RECENT_GAMES));
}

export const savedApiKey = (): string | null => load(`${API_ADDRESS} key`);

export const saveApiKey = (key: string | null): void => save(`${API_ADDRESS} key`, key);

export const pendingJoin = (id: string): PendingJoin | null => load(`${API_ADDRESS} join ${id}`);

export function setPendingJoin(id: string, join: PendingJoin | null): void {
  save(`${API_ADDRESS} join ${id}`, join);
}
