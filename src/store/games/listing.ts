/**
 * Pages of the game list, newest first. Each filter reads a range of an index that is already in
 * that order, so the database sorts nothing. A query that needs the search index goes to `search/`.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Status } from '../../game/game';
import { tidyName } from '../../game/names';
import type { Opening } from '../../game/openings/protocols';
import type { Settings } from '../../game/settings';
import type { GameSummary } from '../../game/view';
import { type Connection, failAsUnavailable } from '../database/connection';
import type { Prisma, PrismaClient } from '../generated/sqlite/client';
import { findGames } from '../search/find-games';
import { isSearch, searchOf } from '../search/search';
import { makeCursor, parseCursor, type Place, type Sort } from './places';
import { HEADER_COLUMNS, parseSummary } from './rows';

export interface ListQuery {
  readonly status?: Status;
  readonly rules?: Settings['rules'];
  readonly opening?: Opening;
  readonly winner?: 'black' | 'white' | 'none';
  readonly player?: string;
  /** The usernames, as they are spelled, of accounts that must all have a seat. */
  readonly accounts?: readonly string[];
  /** The username of the account whose imports these must be. */
  readonly importedBy?: string;
  /** Part of a player's name, the event or the note. */
  readonly q?: string;
  readonly event?: string;
  /** A code such as D4. */
  readonly openingName?: string;
  readonly since?: number;
  readonly until?: number;
  readonly playedSince?: number;
  readonly playedUntil?: number;
  readonly sort?: Sort;
  readonly withUnlisted: boolean;
  readonly limit: number;
  readonly cursor?: string;
  /** A filter that no column can serve. Pages are read until enough games pass it. */
  readonly keeps?: (game: GameSummary) => boolean;
}

export interface Page {
  readonly games: readonly GameSummary[];
  readonly nextCursor: string | null;
}

/** `seen` is the last game that has been read already. */
type PageQuery = ListQuery & { readonly seen?: Place };

const ROWS_PER_SCAN = 100;

const SUMMARY_COLUMNS = { ...HEADER_COLUMNS, key: true, standing: true } as const;

type SummaryRow = Prisma.GameGetPayload<{ select: typeof SUMMARY_COLUMNS }>;

export type PlacedRow = SummaryRow & Place;

/** `replay` gives the summary of a game whose row does not hold all of it, or null if the game is gone. */
export async function listGames(
  connection: Connection,
  query: ListQuery,
  replay: (id: string) => Promise<GameSummary | null>,
): Promise<Page> {
  const { sort = 'created' } = query;
  const games: GameSummary[] = [];
  const limit = query.keeps ? Math.max(query.limit, ROWS_PER_SCAN) : query.limit;
  let seen = query.cursor === undefined ? undefined : parseCursor(query.cursor, sort);
  for (;;) {
    const rows = await findRows(connection, { ...query, seen, limit }).catch(failAsUnavailable);
    for (const row of rows) {
      const game = parseSummary(row) ?? (await replay(row.id));
      if (game && (query.keeps?.(game) ?? true)) {
        if (games.length === query.limit)
          return { games, nextCursor: seen ? makeCursor(seen, sort) : null };
        games.push(game);
      }
      seen = row;
    }
    if (rows.length <= limit) return { games, nextCursor: null };
    await nextTurn();
  }
}

async function findRows(connection: Connection, query: PageQuery): Promise<PlacedRow[]> {
  if (isSearch(query)) return findGames(connection, searchOf(query));
  const find = query.accounts?.length ? findOfAccounts : findOfAnyone;
  const rows = await find(connection.reader, query);
  return rows.map((row) => ({ ...row, time: Number(row.createdAt) }));
}

/** An OR would make the database gather and sort every match, so each alternative is a query. */
async function findOfAnyone(reader: PrismaClient, query: PageQuery): Promise<SummaryRow[]> {
  const { status, rules, opening, winner } = query;
  const [createdAt, seen] = [timesOf(query), query.seen];
  const NOT = seen && { createdAt: seen.time, key: { gte: seen.key } };
  const alternatives = (query.withUnlisted ? [true, false] : [true]).flatMap((listed) =>
    (namesOf(query) ?? [{}]).map((name) => ({ ...name, listed })),
  );
  const found = await Promise.all(
    alternatives.map((alternative) =>
      reader.game.findMany({
        where: { status, rules, opening, winner, createdAt, NOT, ...alternative },
        select: SUMMARY_COLUMNS,
        orderBy: [{ createdAt: 'desc' }, { key: 'desc' }],
        take: query.limit + 1,
      }),
    ),
  );
  return [...new Map(found.flat().map((row) => [row.key, row])).values()]
    .sort((a, b) => Number(b.createdAt - a.createdAt) || b.key - a.key)
    .slice(0, query.limit + 1);
}

/** Walks the first account's seats, so the time does not depend on how many games others have played. */
async function findOfAccounts(reader: PrismaClient, query: PageQuery): Promise<SummaryRow[]> {
  const { status, rules, opening, winner, accounts: [account, ...others] = [] } = query;
  const [createdAt, seen] = [timesOf(query), query.seen];
  const seats = await reader.accountSeat.findMany({
    where: {
      account,
      status,
      createdAt,
      NOT: seen && { createdAt: seen.time, gameKey: { gte: seen.key } },
      game: {
        rules,
        opening,
        winner,
        // Written as "not false", so that SQLite does not start from the index of all listed games.
        listed: query.withUnlisted ? undefined : { not: false },
        OR: namesOf(query),
        AND: others.map((other) => ({ seats: { some: { account: other } } })),
      },
    },
    select: { gameKey: true },
    orderBy: [{ createdAt: 'desc' }, { gameKey: 'desc' }],
    take: query.limit + 1,
  });
  if (seats.length === 0) return [];
  return reader.game.findMany({
    where: { key: { in: seats.map(({ gameKey }) => gameKey) } },
    select: SUMMARY_COLUMNS,
    orderBy: [{ createdAt: 'desc' }, { key: 'desc' }],
  });
}

function namesOf({ player }: ListQuery): Prisma.GameWhereInput[] | undefined {
  if (player === undefined) return undefined;
  return [{ name1: tidyName(player) }, { name2: tidyName(player) }];
}

const timesOf = ({ since, until, seen }: PageQuery): { gte?: number; lte?: number } => ({
  gte: since,
  lte: seen ? Math.min(seen.time, until ?? Infinity) : until,
});
