/**
 * Pages of the game list, newest first. Each filter reads a range of an index that is already in
 * that order, so the database sorts nothing.
 */
import type { Status } from '../../game/game';
import { tidyName } from '../../game/names';
import type { Opening } from '../../game/openings/protocols';
import { Refusal } from '../../errors/refusal';
import type { Settings } from '../../game/settings';
import type { GameSummary } from '../../game/view';
import { failAsUnavailable } from '../database/connection';
import type { Prisma, PrismaClient } from '../generated/sqlite/client';
import { parseSummary } from './rows';

export interface ListQuery {
  readonly status?: Status;
  readonly rules?: Settings['rules'];
  readonly opening?: Opening;
  readonly winner?: 'black' | 'white' | 'none';
  readonly player?: string;
  readonly since?: number;
  readonly until?: number;
  readonly withUnlisted: boolean;
  readonly limit: number;
  readonly cursor?: string;
}

export interface Page {
  readonly games: readonly GameSummary[];
  readonly nextCursor: string | null;
}

interface Cursor {
  readonly createdAt: number;
  readonly key: number;
}

const MAX_KEY = 2 ** 31 - 1;

/** `replay` gives the summary of a game whose row does not hold all of it, or null if the game is gone. */
export async function listGames(
  reader: PrismaClient,
  query: ListQuery,
  replay: (id: string) => Promise<GameSummary | null>,
): Promise<Page> {
  const found = await Promise.all(
    indexRanges(query).map((where) =>
      reader.game.findMany({
        where,
        select: {
          key: true,
          id: true,
          format: true,
          settings: true,
          createdAt: true,
          standing: true,
        },
        orderBy: [{ createdAt: 'desc' }, { key: 'desc' }],
        take: query.limit + 1,
      }),
    ),
  ).catch(failAsUnavailable);
  const rows = [...new Map(found.flat().map((row) => [row.key, row])).values()].sort(
    (a, b) => Number(b.createdAt - a.createdAt) || b.key - a.key,
  );
  const last = rows.length > query.limit ? rows[query.limit - 1] : null;
  const games: GameSummary[] = [];
  for (const row of rows.slice(0, query.limit)) {
    const game = parseSummary(row) ?? (await replay(row.id));
    if (game) games.push(game);
  }
  return {
    games,
    nextCursor: last && makeCursor({ createdAt: Number(last.createdAt), key: last.key }),
  };
}

/** An OR would make the database gather and sort every match, so each alternative is a query. */
function indexRanges(query: ListQuery): Prisma.GameWhereInput[] {
  const { status, rules, opening, winner, player, since, until, cursor } = query;
  const after = cursor === undefined ? null : parseCursor(cursor);
  const shared: Prisma.GameWhereInput = {
    status,
    rules,
    opening,
    winner,
    createdAt: { gte: since, lte: after ? Math.min(after.createdAt, until ?? Infinity) : until },
    NOT: after ? { createdAt: after.createdAt, key: { gte: after.key } } : undefined,
  };
  const name = player && tidyName(player);
  const seats = name === undefined ? [{}] : [{ name1: name }, { name2: name }];
  return (query.withUnlisted ? [true, false] : [true]).flatMap((listed) =>
    seats.map((seat) => ({ ...shared, ...seat, listed })),
  );
}

const makeCursor = ({ createdAt, key }: Cursor): string =>
  Buffer.from(`${createdAt}.${key}`).toString('base64url');

function parseCursor(cursor: string): Cursor {
  const match = /^(\d{1,15})\.(\d{1,10})$/.exec(Buffer.from(cursor, 'base64url').toString());
  const parsed = match && { createdAt: Number(match[1]), key: Number(match[2]) };
  if (parsed && parsed.key <= MAX_KEY && makeCursor(parsed) === cursor) return parsed;
  throw Refusal.ofField('cursor', 'expected the nextCursor of the page before, unchanged');
}
