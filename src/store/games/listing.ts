/**
 * Pages of the game list, newest first. Each filter reads a range of an index that is already in
 * that order, so the database sorts nothing.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Status } from '../../game/game';
import { tidyName } from '../../game/names';
import type { Opening } from '../../game/openings/protocols';
import type { Settings } from '../../game/settings';
import type { GameSummary } from '../../game/view';
import { failAsUnavailable } from '../database/connection';
import { decodeCursor, encodeCursor, MAX_INTEGER } from '../database/cursors';
import type { Prisma, PrismaClient } from '../generated/sqlite/client';
import { HEADER_COLUMNS, parseSummary } from './rows';

export interface ListQuery {
  readonly status?: Status;
  readonly rules?: Settings['rules'];
  readonly opening?: Opening;
  readonly winner?: 'black' | 'white' | 'none';
  readonly player?: string;
  /** The usernames, as they are spelled, of accounts that must all have a seat. */
  readonly accounts?: readonly string[];
  readonly since?: number;
  readonly until?: number;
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

interface Cursor {
  readonly createdAt: number;
  readonly key: number;
}

/** `seen` is the last game that has been read already. */
type Search = ListQuery & { readonly seen?: Cursor };

const ROWS_PER_SCAN = 100;

const SUMMARY_COLUMNS = { ...HEADER_COLUMNS, key: true, standing: true } as const;

type SummaryRow = Prisma.GameGetPayload<{ select: typeof SUMMARY_COLUMNS }>;

/** `replay` gives the summary of a game whose row does not hold all of it, or null if the game is gone. */
export async function listGames(
  reader: PrismaClient,
  query: ListQuery,
  replay: (id: string) => Promise<GameSummary | null>,
): Promise<Page> {
  const find = query.accounts?.length ? findOfAccounts : findOfAnyone;
  const games: GameSummary[] = [];
  const limit = query.keeps ? Math.max(query.limit, ROWS_PER_SCAN) : query.limit;
  let seen = query.cursor === undefined ? undefined : decodeCursor(query.cursor, parsePlace);
  for (;;) {
    const rows = await find(reader, { ...query, seen, limit }).catch(failAsUnavailable);
    for (const row of rows) {
      const game = parseSummary(row) ?? (await replay(row.id));
      if (game && (query.keeps?.(game) ?? true)) {
        if (games.length === query.limit)
          return { games, nextCursor: seen ? makeCursor(seen) : null };
        games.push(game);
      }
      seen = { createdAt: Number(row.createdAt), key: row.key };
    }
    if (rows.length <= limit) return { games, nextCursor: null };
    await nextTurn();
  }
}

/** An OR would make the database gather and sort every match, so each alternative is a query. */
async function findOfAnyone(reader: PrismaClient, query: Search): Promise<SummaryRow[]> {
  const { status, rules, opening, winner } = query;
  const [createdAt, seen] = [timesOf(query), query.seen];
  const NOT = seen && { createdAt: seen.createdAt, key: { gte: seen.key } };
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
async function findOfAccounts(reader: PrismaClient, query: Search): Promise<SummaryRow[]> {
  const { status, rules, opening, winner, accounts: [account, ...others] = [] } = query;
  const [createdAt, seen] = [timesOf(query), query.seen];
  const seats = await reader.accountSeat.findMany({
    where: {
      account,
      status,
      createdAt,
      NOT: seen && { createdAt: seen.createdAt, gameKey: { gte: seen.key } },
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

const timesOf = ({ since, until, seen }: Search): { gte?: number; lte?: number } => ({
  gte: since,
  lte: seen ? Math.min(seen.createdAt, until ?? Infinity) : until,
});

const makeCursor = ({ createdAt, key }: Cursor): string => encodeCursor(`${createdAt}.${key}`);

function parsePlace(place: string): Cursor | null {
  const match = /^(0|[1-9]\d{0,14})\.(0|[1-9]\d{0,9})$/.exec(place);
  const parsed = match && { createdAt: Number(match[1]), key: Number(match[2]) };
  return parsed && parsed.key <= MAX_INTEGER ? parsed : null;
}
