import { z } from 'zod';
import { MAX_MOVES, STANDARD_SIZE } from '../../rules/rule-set';
import { MAX_SEARCH_MS } from '../../service/published';
import { Point } from '../games/game-schemas';
import { Color, MoveInput, PointInput, Rules, Size, wholeNumber } from '../values';

export const MAX_LINES = 10;
const DEFAULT_TIME_MS = 1000;

const Stones = z.array(PointInput).max(MAX_MOVES).optional();

export const AnalysisRequest = z
  .strictObject({
    rules: Rules.default('freestyle'),
    size: Size.default(STANDARD_SIZE),
    timeMs: z.int().min(1).max(MAX_SEARCH_MS).default(DEFAULT_TIME_MS),
    lines: z.int().min(1).max(MAX_LINES).default(1).describe('How many of the best moves to give.'),
    moves: z.array(MoveInput).max(MAX_MOVES).optional(),
    black: Stones,
    white: Stones,
    toMove: Color.optional().describe('Goes with `black` and `white`.'),
  })
  .refine(
    ({ moves, black, white, toMove }) => !(moves && (black ?? white ?? toMove)),
    'expected either moves, or black and white with toMove',
  )
  .refine(({ moves, black, white, toMove }) => moves ?? toMove ?? !(black ?? white), {
    path: ['toMove'],
    error: 'expected black or white, since stones do not tell whose turn it is',
  })
  .meta({
    id: 'AnalysisRequest',
    examples: [
      { rules: 'renju', moves: ['h8', 'h9', 'i9'], lines: 3 },
      { black: ['h8', 'i8', 'j8'], white: ['h9', 'i9'], toMove: 'black' },
    ],
  });

export const HintQuery = z.strictObject({
  timeMs: wholeNumber(1, MAX_SEARCH_MS).default(DEFAULT_TIME_MS),
  lines: wholeNumber(1, MAX_LINES).default(1),
  move: wholeNumber(0, Number.MAX_SAFE_INTEGER)
    .optional()
    .describe('Analyses the position after this many moves, also in a finished game.'),
});

export const Probability = z
  .number()
  .min(0)
  .max(1)
  .describe("Black's chance to win, with a draw as a half.");

export const Analysis = z
  .object({
    lines: z
      .array(
        z.object({
          point: Point,
          row: z.int(),
          col: z.int(),
          winProbability: Probability,
          variation: z.array(Point),
        }),
      )
      .describe('Best first.'),
    forcedWin: z
      .object({
        color: Color,
        line: z.array(Point).describe('From the side to move until the five.'),
      })
      .nullable()
      .describe('Set only when proved against every defence.'),
    depth: z.int(),
    nodes: z.int(),
  })
  .meta({ id: 'Analysis' });

const Advice = z.union([
  z.object({ move: z.string().describe('A point, or `pass`.') }),
  z.object({ type: z.literal('choose_color'), color: Color }),
  z.object({ type: z.literal('place_two') }),
  z.object({ type: z.literal('declare'), count: z.int() }),
  z.object({ type: z.literal('offer'), points: z.array(Point) }),
  z.object({ type: z.literal('select'), point: Point }),
]);

export const Hint = Analysis.extend({
  advice: Advice.nullable().describe(
    'The body to send next: to `/actions` if it has a `type`, else to `/moves`. Null with `move`.',
  ),
}).meta({ id: 'Hint' });
