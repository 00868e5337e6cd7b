import { z } from 'zod';
import { makeChart } from '../../render/chart';
import { makeProgressText, makeReviewText } from '../../render/review-text';
import { JUDGEMENTS } from '../../service/published';
import type { ReviewState } from '../../service/analysis/reviews';
import type { CallerOf } from '../credentials';
import { pictureOf } from '../games/picture';
import { type Call, type Context, jsonOrText, route, text } from '../route';
import { Probability } from './schemas';
import { Point } from '../games/game-schemas';
import { Color, QueryBoolean } from '../values';
import { sendJsonOrText, SVG_TYPE } from '../games/send-game';

const Review = z
  .object({
    moves: z.array(
      z.object({
        number: z.int(),
        color: Color,
        point: Point,
        winProbability: Probability,
        best: Point,
        judgement: z
          .enum(JUDGEMENTS)
          .describe('`opening` is a stone placed before the last swap, which is not judged.'),
        variation: z
          .array(Point)
          .describe(
            'For an inaccuracy or worse, the line that starts with `best`; else empty. It is an estimate, unless it is the `missedWin`.',
          ),
        missedWin: z
          .array(Point)
          .nullable()
          .describe('A proved win from the position before this move.'),
        allowedWin: z
          .array(Point)
          .nullable()
          .describe("The opponent's proved win from the position after it."),
        forcedWin: z
          .object({
            color: Color,
            line: z
              .array(Point)
              .describe('From the side to move until the five. Empty once the game is won.'),
          })
          .nullable()
          .describe(
            'The proof for the position after this move. Set exactly where `winProbability` is 0 or 1.',
          ),
      }),
    ),
    accuracy: z.object({ black: z.number(), white: z.number() }).describe('From 0 to 100.'),
    turningPoint: z
      .int()
      .nullable()
      .describe('The move that handed the advantage to the winner for good.'),
  })
  .meta({ id: 'Review' });

export const ReviewQuery = z.strictObject({
  wait: QueryBoolean.default(true).describe(
    'Whether to wait, up to 30 s, for the review to be ready.',
  ),
});

export const REVIEW = {
  method: 'get',
  tag: 'Analysis',
  credential: 'apiKeyToStart',
  query: ReviewQuery,
  problems: ['game_not_finished'],
} as const;
export const NOT_YET = {
  202: jsonOrText(
    'Still being computed. Ask again.',
    z.object({ progress: z.number().describe('From 0 to 1.') }).meta({ id: 'ReviewProgress' }),
    'Retry-After',
  ),
};

/** The review. If it is not ready, this answers 202 itself and gives null. */
export async function readyReview(
  {
    req,
    res,
    query,
    caller,
  }: Call<z.infer<typeof ReviewQuery>, unknown, unknown, CallerOf<'apiKeyToStart'>>,
  context: Context,
): Promise<Extract<ReviewState, { review: unknown }> | null> {
  const state = await context.service.reviews.get(
    req.params.id,
    caller.refusalToStart,
    context.openResponses.admit(req, res),
    query.wait,
  );
  if ('review' in state) return state;
  const { progress } = state;
  res.status(202).set('Retry-After', '1');
  sendJsonOrText(req, res, { progress }, () => makeProgressText(progress));
  return null;
}

export const REVIEW_ROUTES = [
  route(
    {
      ...REVIEW,
      name: 'getReview',
      path: '/games/:id/review',
      summary: 'Review a finished game',
      answers: {
        200: jsonOrText('The review. It is computed once, and stored.', Review),
        ...NOT_YET,
      },
    },
    async (call, context) => {
      const state = await readyReview(call, context);
      if (!state) return;
      const { game, review } = state;
      sendJsonOrText(call.req, call.res, review, () => makeReviewText(review, pictureOf(game)));
    },
  ),

  route(
    {
      ...REVIEW,
      name: 'getReviewSvg',
      path: '/games/:id/review.svg',
      summary: 'Draw the review as a chart',
      query: z.object(ReviewQuery.shape),
      answers: {
        200: text("Black's chance to win, with the mistakes marked.", 'image/svg+xml'),
        ...NOT_YET,
      },
    },
    async (call, context) => {
      const state = await readyReview(call, context);
      if (!state) return;
      const { names, caption } = pictureOf(state.game);
      call.res.type(SVG_TYPE).send(makeChart({ ...state.review, names, caption }));
    },
  ),
];
