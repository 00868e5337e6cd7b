import { z } from 'zod';
import { PAGING } from '../games/query-schemas';
import { Instant, QueryBoolean, Rules } from '../values';

export const HistoryQuery = z.strictObject({ rules: Rules.default('freestyle'), ...PAGING });

export const LeaderboardQuery = HistoryQuery.extend({
  provisional: QueryBoolean.default(false).describe('Whether to include provisional ratings.'),
});

const points = {
  rating: z.int(),
  deviation: z
    .int()
    .describe('How uncertain the rating is. It grows with each week without a game.'),
};

export const Rating = z
  .object({ ...points, provisional: z.boolean(), games: z.int() })
  .meta({ id: 'Rating' });

const RatingChange = z.object({ before: z.int(), after: z.int() }).meta({ id: 'RatingChange' });

export const GameRatings = z
  .object({ player1: RatingChange.nullable(), player2: RatingChange.nullable() })
  .meta({ id: 'GameRatings' });

export const RatingHistory = z
  .object({
    history: z.array(z.object({ at: Instant, ...points })),
    nextCursor: z.string().nullable(),
  })
  .meta({ id: 'RatingHistory' });

export const Leaderboard = z
  .object({
    accounts: z.array(
      z.object({ rank: z.int(), username: z.string(), bot: z.boolean(), ...Rating.shape }),
    ),
    nextCursor: z.string().nullable(),
  })
  .meta({ id: 'Leaderboard' });
