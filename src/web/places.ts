/** The page's addresses. They live after the `#`, so a static host needs no rewriting rules. */

export const places = {
  home: '#/',
  archive: '#/archive',
  leaderboard: '#/leaderboard',
  settings: '#/settings',
  signIn: (next: string): string => `#/sign-in/${encodeURIComponent(next)}`,
  signUp: (next: string): string => `#/sign-up/${encodeURIComponent(next)}`,
  profile: (username: string): string => `#/player/${encodeURIComponent(username)}`,
  challenge: (username: string): string => `#/challenge/${encodeURIComponent(username)}`,
  game: (id: string): string => `#/game/${id}`,
  replay: (id: string): string => `#/replay/${id}`,
  review: (id: string): string => `#/review/${id}`,
};

/** Anything else could not be a game, and might name another route, as `export` and `..` do. */
export const isGameId = (text: string): boolean => /^[\w-]{16}$/.test(text);

/** The server judges a name. This keeps out only what would name another route. */
export const mayBeUsername = (text: string): boolean => /^[^.]+$/.test(text);

/** The name of the present screen, and what it is about. */
export function presentPlace(): [name: string, id: string] {
  const [, name = '', id = ''] = location.hash.split('/');
  try {
    return [name, decodeURIComponent(id)];
  } catch {
    return [name, id];
  }
}

/** For a screen that leads on to another, and that Back should skip. */
export function redirect(place: string): HTMLElement {
  history.replaceState(null, '', place);
  goTo(place);
  return document.createElement('div');
}

/** Shows the place at once, and afresh if the visitor is there already. */
export function goTo(place: string): void {
  if (location.hash !== place) history.pushState(null, '', place);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Builds what a place shows. `signal` is aborted when the visitor leaves. */
export type Screen = (signal: AbortSignal, id: string) => Promise<HTMLElement> | HTMLElement;
