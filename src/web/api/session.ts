/** Who is signed in. It is kept under the API's address, and is the same in all the browser's tabs. */
import { load, save } from '../storage';
import { API_ADDRESS } from './address';

export interface Session {
  readonly username: string;
  readonly token: string;
}

/** A revoked token leaves the name behind, so that every tab can say who was signed out. */
type Saved = Session | { readonly username: string; readonly token: null } | null;
type Listener = (wasRevoked: boolean) => void;

const KEY = `${API_ADDRESS} session`;
const listeners = new Set<Listener>();

const sessionIn = (saved: Saved): Session | null => (saved?.token ? saved : null);

/** Null for a guest. A screen is built afresh when it changes. */
export let session = sessionIn(load<Saved>(KEY));

export const onSessionChange = (listener: Listener): void => void listeners.add(listener);

export function setSession(saved: Saved): void {
  save(KEY, saved);
  readSession();
}

/** A late refusal of an earlier token must not end the present session. */
export function noteRevoked(token: string): void {
  const saved = load<Saved>(KEY);
  if (token === saved?.token) setSession({ username: saved.username, token: null });
}

/** The account that this browser was signed out of without asking, until someone signs in. */
export function revokedAccount(): string | undefined {
  const saved = load<Saved>(KEY);
  return saved?.token === null ? saved.username : undefined;
}

export const bearer = (token: string | undefined): Record<string, string> =>
  token ? { Authorization: `Bearer ${token}` } : {};

function readSession(): void {
  const saved = load<Saved>(KEY);
  if (sessionIn(saved)?.token === session?.token) return;
  session = sessionIn(saved);
  for (const listener of listeners) listener(saved?.token === null);
}

addEventListener('storage', readSession);
// A page that the Back button revives has missed the events.
addEventListener('pageshow', readSession);
