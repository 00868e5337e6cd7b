/** Pages of the leaderboard, best first. The cursor carries the rank, so no page counts the rows before it. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Rating } from '../../rating/rating';
import { failAsUnavailable } from '../database/connection';
import { decodeCursor, encodeCursor } from '../database/cursors';
import type { Prisma, PrismaClient } from '../generated/sqlite/client';
import { parseRating } from './rating-rows';

export interface LeaderboardQuery {
  readonly rules: string;
  readonly provisional: boolean;
  readonly limit: number;
  readonly cursor?: string;
}

export interface Leader {
  readonly rank: number;
  readonly username: string;
  readonly bot: boolean;
  readonly rating: Rating;
}

/** A place on the leaderboard. Equal ratings are ordered by username. */
interface Place {
  readonly rating: number;
  readonly account: string;
}

const OWNER = { owner: { select: { bot: true, deletedAt: true } } } as const;

type LeaderRow = Prisma.RatingGetPayload<{ include: typeof OWNER }>;

export async function listLeaders(
  reader: PrismaClient,
  { rules, provisional, limit, cursor }: LeaderboardQuery,
  now: number,
): Promise<{ leaders: Leader[]; nextCursor: string | null }> {
  const seen = cursor === undefined ? undefined : decodeCursor(cursor, parsePlace);
  const where = {
    rules,
    ...(!provisional && { isEstablished: true, NOT: { establishedUntil: { lte: now } } }),
  };
  // It is keyed by account, so that a rating which falls between two queries appears once.
  const found = new Map<string, LeaderRow>();
  let place: Place | undefined = seen;
  for (;;) {
    const rows = await findBelow(reader, where, place, limit + 1).catch(failAsUnavailable);
    // Deleted accounts are dropped here, because PostgreSQL may answer a join by scanning all accounts.
    for (const row of rows)
      if (row.owner.deletedAt === null && !found.has(row.account)) found.set(row.account, row);
    place = rows.at(limit);
    if (!place || found.size > limit) break;
    await nextTurn();
  }

  const leaders = [...found.values()].slice(0, limit).map((row, index) => ({
    rank: (seen?.rank ?? 0) + index + 1,
    username: row.account,
    bot: row.owner.bot,
    rating: parseRating(row),
  }));
  const last = found.size > limit ? leaders[limit - 1] : null;
  return {
    leaders,
    nextCursor: last && encodeCursor(`${last.rank} ${last.rating.rating} ${last.username}`),
  };
}

/**
 * Thousands of newcomers can share one rating. With an OR, the database would cross that whole tie
 * to reach `place`, so the rest of the tie and the lower ratings are two queries.
 */
async function findBelow(
  reader: PrismaClient,
  where: Prisma.RatingWhereInput,
  place: Place | undefined,
  count: number,
): Promise<LeaderRow[]> {
  const find = (range: Prisma.RatingWhereInput, take: number): Promise<LeaderRow[]> =>
    reader.rating.findMany({
      where: { ...where, ...range },
      include: OWNER,
      orderBy: [{ rating: 'desc' }, { account: 'desc' }],
      take,
    });
  if (!place) return find({}, count);
  const tied = await find({ rating: place.rating, account: { lt: place.account } }, count);
  if (tied.length === count) return tied;
  return [...tied, ...(await find({ rating: { lt: place.rating } }, count - tied.length))];
}

function parsePlace(place: string): (Place & { rank: number }) | null {
  const match = /^(\d{1,9}) (-?\d{1,9}(?:\.\d{1,24})?) ([^\s\0]+)$/.exec(place);
  return match && { rank: Number(match[1]), rating: Number(match[2]), account: match[3] };
}
