import { foldText } from '../../game/fold-text';
import { tidyName } from '../../game/names';
import type { ListQuery } from '../games/listing';
import type { Place } from '../games/places';
import { UNDATED } from './search-rows';

/** A list's query, with its values in the form that the columns hold. */
export interface Search extends Omit<ListQuery, 'sort'> {
  readonly sort: 'createdAt' | 'playedAt';
  /** The last game that has been read already. */
  readonly seen?: Place;
}

/** Whether a query asks for something that the indexes of `Game` and `AccountSeat` cannot give. */
export const isSearch = (query: ListQuery): boolean =>
  query.sort === 'played' ||
  (['q', 'event', 'openingName', 'playedSince', 'playedUntil', 'importedBy'] as const).some(
    (field) => query[field] !== undefined,
  );

export function searchOf(query: ListQuery & Pick<Search, 'seen'>): Search {
  const { q, event, player, sort, playedSince, playedUntil } = query;
  return {
    ...query,
    q: q && foldText(q),
    event: event && tidyName(event),
    player: player && tidyName(player),
    sort: sort === 'played' ? 'playedAt' : 'createdAt',
    // A game without a date was not played before any date.
    playedSince: playedSince ?? (playedUntil === undefined ? undefined : UNDATED + 1),
  };
}
