/** The page's addresses. They live after the `#`, so a static host needs no rewriting rules. */

export const places = {
  home: '#/',
  archive: '#/archive',
  game: (id: string): string => `#/game/${id}`,
  replay: (id: string): string => `#/replay/${id}`,
  review: (id: string): string => `#/review/${id}`,
};

/** Anything else could not be a game, and might name another route, as `export` and `..` do. */
export const isGameId = (text: string): boolean => /^[\w-]{16}$/.test(text);

/** Shows the place at once, and afresh if the visitor is there already. */
export function goTo(place: string): void {
  if (location.hash !== place) history.pushState(null, '', place);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Builds what a place shows. `signal` is aborted when the visitor leaves. */
export type Screen = (signal: AbortSignal, id: string) => Promise<HTMLElement> | HTMLElement;
