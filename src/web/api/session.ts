/** Who is signed in. It is kept under the API's address, and is the same in all the browser's tabs. */
import { load, save } from '../storage';
import { API_ADDRESS } from './address';

export interface Session {
  readonly username: string;
  readonly token: string;
}

/** `revoked` is saved so that every tab can say why it was signed out. */
type Saved = Session | 'revoked' | null;
type Listener = (wasRevoked: boolean) => void;

const KEY = `${API_ADDRESS} session`;
const listeners = new Set<Listener>();

const sessionIn = (saved: Saved): Session | null => (saved === 'revoked' ? null : saved);

/** Null for a guest. A screen is built afresh when it changes. */
export let session = sessionIn(load<Saved>(KEY));

export const onSessionChange = (listener: Listener): void => void listeners.add(listener);

export function setSession(saved: Saved): void {
  save(KEY, saved);
  readSession();
}

/** A late refusal of an earlier token must not end the present session. */
export function noteRevoked(token: string): void {
  if (token === sessionIn(load<Saved>(KEY))?.token) setSession('revoked');
}

export const bearer = (token: string | undefined): Record<string, string> =>
  token ? { Authorization: `Bearer ${token}` } : {};

function readSession(): void {
  const saved = load<Saved>(KEY);
  if (sessionIn(saved)?.token === session?.token) return;
  session = sessionIn(saved);
  for (const listener of listeners) listener(saved === 'revoked');
}

addEventListener('storage', readSession);
// A page that the Back button revives has missed the events.
addEventListener('pageshow', readSession);
