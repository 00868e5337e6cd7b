/** Pages of the games that reached a position, in the order and with the cursors of the game list. */
import { sqltag as sql } from '@prisma/client/runtime/client';
import type { Page } from '../games/listing';
import { makeCursor, newestFirst, parseCursor, type Place } from '../games/places';
import { HEADER_COLUMNS, parseSummary } from '../games/rows';
import type { PrismaClient } from '../generated/sqlite/client';
import {
  NEWEST_FIRST,
  olderThan,
  placeOf,
  type PlaceRow,
  type Selection,
  shortestList,
  slicesOf,
} from './matches';

export interface Paging {
  readonly limit: number;
  readonly cursor?: string;
}

/** At least the newest `count` matches that are older than `start`, if there are so many. */
async function newestMatches(
  reader: PrismaClient,
  selection: Selection,
  count: number,
  start?: Place,
): Promise<Place[]> {
  const places: Place[] = [];
  for (const range of await shortestList(reader, selection)) {
    // Without tags every row matches, so the limit alone keeps the query short.
    const slices =
      selection.tags.length > 0
        ? slicesOf(reader, range, start)
        : [sql`${range.rows} ${olderThan(start)}`];
    const enough = places.length + count;
    for await (const slice of slices) {
      const rows = await reader.$queryRaw<PlaceRow[]>`SELECT "createdAt", "gameKey" ${slice}
        AND ${range.next} IS NOT NULL ${NEWEST_FIRST} LIMIT ${count}`;
      if (places.push(...rows.map(placeOf)) >= enough) break;
    }
  }
  return places.sort(newestFirst);
}

export const startOf = ({ cursor }: Paging): Place | undefined =>
  cursor === undefined ? undefined : parseCursor(cursor, 'created');

export async function listMatches(
  reader: PrismaClient,
  selection: Selection,
  limit: number,
  start?: Place,
): Promise<Page> {
  const places = await newestMatches(reader, selection, limit + 1, start);
  const rows = await reader.game.findMany({
    where: { key: { in: places.slice(0, limit).map(({ key }) => key) } },
    select: { ...HEADER_COLUMNS, standing: true },
    orderBy: [{ createdAt: 'desc' }, { key: 'desc' }],
  });
  return {
    games: rows.flatMap((row) => parseSummary(row) ?? []),
    nextCursor: places.length > limit ? makeCursor(places[limit - 1], 'created') : null,
  };
}
