/**
 * Finds the games that visit a position and have some tags. The position's games and each tag's are
 * lists in one order. The shortest list is walked, and its games are looked up in the others. A long
 * walk is cut into slices, between which other requests are served.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { empty, join, raw, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import type { Color } from '../../rules/color';
import type { Place } from '../games/places';
import type { PrismaClient } from '../generated/sqlite/client';

export const GAMES_PER_SLICE = 500;
/** Lists are measured up to this length, to choose the shortest. */
const LONG_LIST = 10_000;

export interface Tag {
  readonly tag: string;
  readonly color?: Color;
}

export interface Selection {
  readonly position: bigint;
  readonly sections: readonly number[];
  readonly tags: readonly Tag[];
}

/** Games that lie next to each other in an index. In the SQL, their table is called `walked`. */
export interface Range {
  /** FROM and WHERE, for all of the range. */
  readonly rows: Sql;
  /** The stone that a row's game played next, or null if the game does not match. */
  readonly next: Sql;
}

export interface PlaceRow {
  readonly createdAt: bigint | number;
  readonly gameKey: bigint | number;
}

export const placeOf = ({ createdAt, gameKey }: PlaceRow): Place => ({
  time: Number(createdAt),
  key: Number(gameKey),
});

export const NEWEST_FIRST = raw('ORDER BY "createdAt" DESC, "gameKey" DESC');
const SAME_GAME = raw('"createdAt" = walked."createdAt" AND "gameKey" = walked."gameKey"');

export const olderThan = (place?: Place): Sql =>
  place ? sql`AND ("createdAt", "gameKey") < (${place.time}, ${place.key})` : empty;

const hasColor = ({ color }: Tag): Sql =>
  raw(color === undefined ? 'true' : color === 'black' ? '"isBlack"' : '"isWhite"');

/** A subquery that gives a value, unlike EXISTS, is never turned into a join that reads the tag's whole list. */
const hasTag = (tag: Tag): Sql =>
  sql`(SELECT ${hasColor(tag)} FROM "ExplorerTag" WHERE "tag" = ${tag.tag} AND ${SAME_GAME})`;

const allOf = (conditions: readonly Sql[]): Sql => join([raw('true'), ...conditions], ' AND ');

export const visitsOf = ({ position, sections }: Selection): Sql =>
  sql`FROM "ExplorerVisit" AS walked WHERE "position" = ${position} AND "section" IN (${join(sections)})`;

const gamesOf = ({ tag }: Tag): Sql => sql`FROM "ExplorerTag" AS walked WHERE "tag" = ${tag}`;

function rangeOfTag({ position, sections, tags }: Selection, walked: Tag): Range {
  const others = tags.filter((tag) => tag !== walked).map(hasTag);
  const matches = allOf([sql`"section" IN (${join(sections)})`, hasColor(walked), ...others]);
  return {
    rows: gamesOf(walked),
    next: sql`CASE WHEN ${matches} THEN (SELECT "next" FROM "ExplorerVisit"
      WHERE "position" = ${position} AND "section" = walked."section" AND ${SAME_GAME}) END`,
  };
}

const rangesOfPosition = (selection: Selection): Range[] =>
  selection.sections.map((section) => ({
    rows: visitsOf({ ...selection, sections: [section] }),
    next: sql`CASE WHEN ${allOf(selection.tags.map(hasTag))} THEN "next" END`,
  }));

/** The ranges that make up the shortest list. No game is in two of them. */
export async function shortestList(reader: PrismaClient, selection: Selection): Promise<Range[]> {
  let shortest = rangesOfPosition(selection);
  if (selection.tags.length === 0) return shortest;
  const lengthOf = async (rows: Sql, limit: number): Promise<number> => {
    const [{ length }] = await reader.$queryRaw<{ length: bigint }[]>`
      SELECT count(*) AS "length" FROM (SELECT 1 ${rows} LIMIT ${limit}) AS capped`;
    return Number(length);
  };
  // If all the lists are long, the extra 1 makes the first tag win: a position can have every game.
  let least = await lengthOf(visitsOf(selection), LONG_LIST + 1);
  for (const tag of selection.tags) {
    const length = await lengthOf(gamesOf(tag), Math.min(least, LONG_LIST));
    if (length < least) [shortest, least] = [[rangeOfTag(selection, tag)], length];
  }
  return shortest;
}

/** Gives FROM and WHERE for each slice of a range, from the newest game that is older than `start`. */
export async function* slicesOf(
  reader: PrismaClient,
  { rows }: Range,
  start?: Place,
): AsyncGenerator<Sql, void, void> {
  for (let place = start; ; await nextTurn()) {
    const rest = sql`${rows} ${olderThan(place)}`;
    const [last] = await reader.$queryRaw<PlaceRow[]>`
      SELECT "createdAt", "gameKey" ${rest} ${NEWEST_FIRST} LIMIT 1 OFFSET ${GAMES_PER_SLICE - 1}`;
    if (!last) return yield rest;
    place = placeOf(last);
    yield sql`${rest} AND ("createdAt", "gameKey") >= (${place.time}, ${place.key})`;
  }
}
