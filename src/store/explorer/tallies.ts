/** How the games that reached a position went on, and how they ended. */
import { empty, join, raw, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import type { PrismaClient } from '../generated/sqlite/client';
import { type Selection, shortestList, slicesOf, visitsOf } from './matches';
import { COUNT_COLUMNS, countsOf } from './sections';

export type Counts = Record<(typeof COUNT_COLUMNS)[number], number>;

/** The games that went on with one stone. Several tallies may have the same `next`. */
export interface Tally extends Counts {
  readonly next: number;
}

const COUNTS = raw(countsOf('"section"'));

async function readTallies(reader: PrismaClient, query: Sql): Promise<Tally[]> {
  const rows = await reader.$queryRaw<Record<keyof Tally, bigint | number | null>[]>(query);
  return rows
    .filter(({ next }) => next !== null)
    .map(({ next, games, black, white, draws }) => ({
      next: Number(next),
      games: Number(games),
      black: Number(black),
      white: Number(white),
      draws: Number(draws),
    }));
}

/** The running totals of all public games, or of one opening's. Null if the position is too rare to have any. */
export async function readTotals(
  reader: PrismaClient,
  position: bigint,
  opening?: string,
): Promise<Tally[] | null> {
  const kept = opening === undefined ? empty : sql`FILTER (WHERE "opening" = ${opening})`;
  const sums = COUNT_COLUMNS.map((name) => raw(`"${name}"`)).map(
    (column) => sql`coalesce(sum(${column}) ${kept}, 0) AS ${column}`,
  );
  const tallies = await readTallies(
    reader,
    sql`SELECT "next", ${join(sums)} FROM "ExplorerTotal" WHERE "position" = ${position} GROUP BY "next"`,
  );
  return tallies.length > 0 ? tallies.filter(({ games }) => games > 0) : null;
}

/** For a selection without tags whose position has no totals, and therefore few games. */
export const tallyRarePosition = (reader: PrismaClient, selection: Selection): Promise<Tally[]> =>
  readTallies(reader, sql`SELECT "next", ${COUNTS} ${visitsOf(selection)} GROUP BY "next"`);

export async function tallyMatches(reader: PrismaClient, selection: Selection): Promise<Tally[]> {
  const tallies: Tally[] = [];
  for (const range of await shortestList(reader, selection)) {
    for await (const slice of slicesOf(reader, range)) {
      const query = sql`SELECT ${range.next} AS "next", ${COUNTS} ${slice} GROUP BY 1`;
      tallies.push(...(await readTallies(reader, query)));
    }
  }
  return tallies;
}
