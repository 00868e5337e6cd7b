/** The page's addresses. They live after the `#`, so a static host needs no rewriting rules. */

export const places = {
  home: '#/',
  archive: '#/archive',
  game: (id: string): string => `#/game/${id}`,
  replay: (id: string): string => `#/replay/${id}`,
  review: (id: string): string => `#/review/${id}`,
};

/** Shows the place at once, and afresh if the visitor is there already. */
export function goTo(place: string): void {
  if (location.hash !== place) history.pushState(null, '', place);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Builds what a place shows. `signal` is aborted when the visitor leaves. */
export type Screen = (signal: AbortSignal, id: string) => Promise<HTMLElement> | HTMLElement;
