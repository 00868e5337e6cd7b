/** The page's addresses. They live after the `#`, so a static host needs no rewriting rules. */

/** What the analysis board opens with. */
export interface BoardPlace {
  readonly rules: string;
  readonly size: number;
  /** Points, or `pass`. */
  readonly moves: readonly string[];
  /** How many of the moves are on the board; all of them if it is left out. */
  readonly shown?: number;
  /** The game that the moves came from, which the board links back to. With no moves, it gives them. */
  readonly gameId?: string;
}

/** What a tournament's screen opens with. */
export interface TournamentPlace {
  readonly view?: string;
  /** The latest, if it is left out. */
  readonly round?: number;
  /** A token, which the screen keeps and takes out of the address. */
  readonly entrant?: string;
  readonly arbiter?: string;
}

/** Leaves out what is empty, and keeps commas readable. */
export function withQuery(
  place: string,
  values: Record<string, string | number | undefined>,
): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(values))
    if (value !== undefined && value !== '') query.set(name, String(value));
  return query.size > 0 ? `${place}?${query.toString().replaceAll('%2C', ',')}` : place;
}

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
  review: (id: string, move?: number): string => withQuery(`#/review/${id}`, { move }),
  more: '#/more',
  emptyBoard: '#/analysis',
  analysis: ({ rules, size, moves, shown, gameId }: BoardPlace): string =>
    withQuery('#/analysis', {
      rules,
      size,
      moves: moves.join(','),
      shown: shown === moves.length && (shown > 0 || !gameId) ? undefined : shown,
      game: gameId,
    }),
  studies: '#/studies',
  study: (id: string, moves: readonly string[] = []): string =>
    withQuery(`#/study/${id}`, { moves: moves.join(',') }),
  tournaments: '#/tournaments',
  tournament: (id: string, query: TournamentPlace = {}): string =>
    withQuery(`#/tournament/${id}`, { ...query }),
  puzzles: '#/puzzles',
  puzzle: (id: string): string => `#/puzzle/${encodeURIComponent(id)}`,
};

/** Anything else could not be a game, and might name another route, as `export` and `..` do. */
export const isGameId = (text: string): boolean => /^[\w-]{16}$/.test(text);

/** The server judges a name. This keeps out only what would name another route. */
export const mayBeUsername = (text: string): boolean => /^[^.]+$/.test(text);

/** The name of the present screen, and what it is about. */
export function presentPlace(): [name: string, id: string] {
  const [, name = '', id = ''] = location.hash.split('?')[0].split('/');
  try {
    return [name, decodeURIComponent(id)];
  } catch {
    return [name, id];
  }
}

export const isAtArchive = (): boolean => presentPlace()[0] === 'archive';

/** What follows the `?` in the present screen's address. */
export const presentQuery = (): URLSearchParams =>
  new URLSearchParams(location.hash.replace(/^[^?]*/, ''));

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
