/** A search of the finished games, as the page's address holds it. */
import { listOwnGames } from '../api/accounts';
import { type Filters, listGames } from '../api/reading';
import { session } from '../api/session';
import type { Catalogue, GamePage } from '../api/types';
import { places, presentQuery, withQuery } from '../places';

/** All but `whose` go to the server as they are. What was not chosen is undefined. */
export type Search = Readonly<
  Pick<Filters, 'q' | 'rules' | 'openingName' | 'playedSince' | 'playedUntil' | 'sort'> & {
    whose?: 'played' | 'imported';
  }
>;

type NamedOpening = Catalogue['openingNames'][number] & {
  code: NonNullable<Search['openingName']>;
};

/** The spec lists the codes for the filter, but gives them as plain strings in the catalogue. */
export const namedOpenings = (catalogue: Catalogue): NamedOpening[] =>
  catalogue.openingNames as NamedOpening[];

/** A value that the form could not show is dropped, so that the form and the list always agree. */
export function searchInAddress(catalogue: Catalogue): Search {
  const query = presentQuery();
  const oneOf = <Value extends string>(name: string, values: readonly Value[]): Value | undefined =>
    values.find((value) => value === query.get(name));
  const date = (name: string): string | undefined =>
    Object.assign(document.createElement('input'), { type: 'date', value: query.get(name) })
      .value || undefined;
  return {
    q: query.get('q')?.trim() || undefined,
    rules: oneOf(
      'rules',
      catalogue.rules.map(({ name }) => name),
    ),
    openingName: oneOf(
      'openingName',
      namedOpenings(catalogue).map(({ code }) => code),
    ),
    playedSince: date('playedSince'),
    playedUntil: date('playedUntil'),
    sort: oneOf('sort', ['played']),
    whose: oneOf('whose', session ? ['played', 'imported'] : []),
  };
}

export const placeOf = (search: Search): string => withQuery(places.archive, search);

export const isNarrowed = ({ q, rules, openingName, playedSince, playedUntil }: Search): boolean =>
  [q, rules, openingName, playedSince, playedUntil].some(Boolean);

export const filtersOf = ({
  whose: _whose,
  ...chosen
}: Search): Omit<Search, 'whose'> & { status: 'finished' } => ({ ...chosen, status: 'finished' });

export function findGames(
  search: Search,
  cursor: string | undefined,
  signal: AbortSignal,
): Promise<GamePage> {
  const { whose } = search;
  const filters = { ...filtersOf(search), cursor };
  if (!whose) return listGames(filters, signal);
  return listOwnGames({ ...filters, imported: whose === 'imported' }, signal);
}
