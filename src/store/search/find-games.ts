/**
 * Finds a page of the games that pass any combination of filters. Which index is quickest depends on
 * the data: a common letter is best found by walking the list, and a rare name through its grams. So
 * all the indexes that apply are read in turns, and the search ends as soon as one of them has
 * settled the page. That costs a small multiple of what the best one would cost alone.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Connection } from '../database/connection';
import type { PlacedRow } from '../games/listing';
import { newestFirst } from '../games/places';
import { Prisma } from '../generated/sqlite/client';
import type { Search } from './search';
import { sourcesOf } from './sources';
import { allOf, given, integerList } from './sql';

/** Gives up to one game more than the limit, which tells the caller that there is a next page. */
export async function findGames(connection: Connection, search: Search): Promise<PlacedRow[]> {
  const sources = sourcesOf(connection.reader, search);
  let best: PlacedRow[] = [];
  for (let turn = 0; ; turn++) {
    const { done, value: batch } = await sources[turn % sources.length].next();
    const found = [...best, ...(await matchesAmong(connection, batch.keys, search))];
    best = [...new Map(found.map((row) => [row.key, row])).values()]
      .sort(newestFirst)
      .slice(0, search.limit + 1);
    // The page is settled if every game that this source has yet to give would come after it.
    const last = best.at(search.limit);
    if (done || (last && batch.reached && newestFirst(last, batch.reached) <= 0)) return best;
    await nextTurn();
  }
}

async function matchesAmong(
  connection: Connection,
  keys: readonly number[],
  search: Search,
): Promise<PlacedRow[]> {
  if (keys.length === 0) return [];
  const time = Prisma.raw(search.sort === 'playedAt' ? 's."playedAt"' : 'g."createdAt"');
  const { seen } = search;
  const place = seen
    ? Prisma.sql`(${time}, g."key") < (${seen.time}, ${seen.key})`
    : Prisma.sql`${time} IS NOT NULL`;
  // The CASE hides the filters from the planner, which must start from the keys and no other index.
  const best = Prisma.sql`
    SELECT g."key", ${time} AS "time" FROM "Game" g LEFT JOIN "GameSearch" s ON s."gameKey" = g."key"
    WHERE g."key" IN ${integerList(keys)}
      AND CASE WHEN ${allOf([place, ...filtersOf(connection, search)])} THEN true ELSE false END
    ORDER BY 2 DESC, 1 DESC LIMIT ${search.limit + 1}`;
  const rows = await connection.reader.$queryRaw<PlacedRow[]>`
    SELECT best."key", best."time", "id", "format", "settings", "createdAt", "standing"
    FROM (${best}) AS best JOIN "Game" ON "Game"."key" = best."key"`;
  return rows.map((row) => ({ ...row, key: Number(row.key), time: Number(row.time) }));
}

function filtersOf({ dialect }: Connection, search: Search): Prisma.Sql[] {
  const { q, player, importedBy, accounts = [] } = search;
  const hasRowIn = (table: string, account: string): Prisma.Sql =>
    Prisma.sql`(SELECT count(*) FROM ${Prisma.raw(`"${table}"`)} a
      WHERE a."gameKey" = g."key" AND a."account" = ${account}) > 0`;
  return [
    ...given('g."listed" =', search.withUnlisted ? undefined : true),
    ...(['status', 'rules', 'opening', 'winner'] as const).flatMap((column) =>
      given(`g."${column}" =`, search[column]),
    ),
    ...given('g."createdAt" >=', search.since),
    ...given('g."createdAt" <=', search.until),
    ...given('s."playedAt" >=', search.playedSince),
    ...given('s."playedAt" <=', search.playedUntil),
    ...given('s."event" =', search.event),
    ...given('s."openingName" =', search.openingName),
    ...(player === undefined ? [] : [Prisma.sql`(g."name1" = ${player} OR g."name2" = ${player})`]),
    ...(q === undefined ? [] : [Prisma.sql`${Prisma.raw(dialect.indexOf)}(s."text", ${q}) > 0`]),
    ...accounts.map((account) => hasRowIn('AccountSeat', account)),
    ...(importedBy === undefined ? [] : [hasRowIn('AccountImport', importedBy)]),
  ];
}
