/** Pages of the leaderboard, best first. The cursor carries the rank, so no page counts the rows before it. */
import type { Rating } from '../../rating/rating';
import { failAsUnavailable } from '../database/connection';
import { decodeCursor, encodeCursor } from '../database/cursors';
import type { PrismaClient } from '../generated/sqlite/client';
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

export async function listLeaders(
  reader: PrismaClient,
  { rules, provisional, limit, cursor }: LeaderboardQuery,
  now: number,
): Promise<{ leaders: Leader[]; nextCursor: string | null }> {
  const seen = cursor === undefined ? null : decodeCursor(cursor, parsePlace);
  const rows = await reader.rating
    .findMany({
      where: {
        rules,
        owner: { deletedAt: null },
        ...(!provisional && { isEstablished: true, NOT: { establishedUntil: { lte: now } } }),
        ...(seen && {
          rating: { lte: seen.rating },
          OR: [{ rating: { lt: seen.rating } }, { account: { lt: seen.username } }],
        }),
      },
      include: { owner: { select: { bot: true } } },
      orderBy: [{ rating: 'desc' }, { account: 'desc' }],
      take: limit + 1,
    })
    .catch(failAsUnavailable);
  const leaders = rows.slice(0, limit).map((row, index) => ({
    rank: (seen?.rank ?? 0) + index + 1,
    username: row.account,
    bot: row.owner.bot,
    rating: parseRating(row),
  }));
  const last = rows.length > limit ? leaders[limit - 1] : null;
  return {
    leaders,
    nextCursor: last && encodeCursor(`${last.rank} ${last.rating.rating} ${last.username}`),
  };
}

function parsePlace(place: string): { rank: number; rating: number; username: string } | null {
  const match = /^(\d{1,9}) (-?\d{1,9}(?:\.\d{1,24})?) ([^\s\0]+)$/.exec(place);
  return match && { rank: Number(match[1]), rating: Number(match[2]), username: match[3] };
}
