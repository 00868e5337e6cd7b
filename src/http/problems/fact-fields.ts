/** The facts of a refusal, which a problem document and a failed import both carry. */
import { z } from 'zod';
import type { Facts } from '../../errors/refusal';
import { KINDS_BY_CODE } from '../../errors/kinds';
import { ForbiddenReason, Point, Result, Turn, Zone } from '../games/game-schemas';
import { Color, Seat } from '../values';

const kindsInWords = Object.entries(KINDS_BY_CODE).map(
  ([code, kinds]) => `- \`${code}\`: ${kinds.map((kind) => `\`${kind}\``).join(', ')}`,
);

const Kind = z.enum([...new Set(Object.values(KINDS_BY_CODE).flat())]).meta({
  id: 'ProblemKind',
  description: `Which cause it is, for the codes that have several.\n\n${kindsInWords.join('\n')}`,
});

export const FactFields = z
  .object({
    kind: Kind,
    errors: z
      .array(z.object({ path: z.string(), message: z.string() }))
      .describe('The fields at fault.'),
    gameId: z.string().describe('With `game_not_found`, where a request names several games.'),
    point: Point,
    points: z.array(Point).describe('With `symmetric_offer`: the two offers that are the same.'),
    row: z.int().describe('With `out_of_bounds`, if the point was given as a row and a column.'),
    col: z.int(),
    player: Seat.describe('The seat that `detail` is about.'),
    color: Color.describe('The stone on an occupied point, or the colour that was to move.'),
    reason: ForbiddenReason,
    zone: Zone,
    turn: Turn,
    result: Result,
    version: z.int().describe('The version of the game, study or tournament.'),
    size: z.int().describe("The board's size."),
    count: z.int().describe('The number that was given or found.'),
    limit: z.int().describe('The most that is allowed.'),
    retryAfter: z.int().describe('With `rate_limited`: the seconds to wait, as in `Retry-After`.'),
    moveNumber: z.int().describe('Which of the given moves was refused, from 1.'),
    eventNumber: z.int().describe("Which of an imported log's events was refused, from 1."),
    lineNumber: z.int().describe('The line of the file, from 1.'),
    text: z.string().describe('The piece of the file that was not understood.'),
    format: z.string().describe('The record format.'),
  } satisfies Record<Exclude<keyof Facts, 'failed'>, z.ZodType>)
  .partial().shape;
