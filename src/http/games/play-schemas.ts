import { z } from 'zod';
import { type MoveIntent, moveIntent, PLAIN_ACTIONS } from '../../game/commands';
import { SEATS } from '../../game/seat';
import { COLORS } from '../../rules/color';
import { Color, Duration, MoveInput, PointInput } from '../values';

const MAX_POINTS_OFFERED = 50;

const sender = {
  player: z
    .enum([...SEATS, ...COLORS])
    .optional()
    .describe('Who acts, in an open game: a seat, or a colour for its holder.'),
  expectedVersion: z
    .int()
    .min(0)
    .optional()
    .describe('Refuses the request if the game has another version.'),
};

export const NewMove = z
  .strictObject({
    move: MoveInput.optional(),
    row: z.int().optional().describe('From 1, from the top. Row 0 with col 0 is a pass.'),
    col: z.int().optional().describe('From 1, from the left.'),
    ...sender,
  })
  .refine(
    ({ move, row, col }) =>
      move === undefined
        ? row !== undefined && col !== undefined
        : row === undefined && col === undefined,
    'expected either "move", as in {"move":"h8"}, or both "row" and "col"',
  )
  .meta({
    id: 'NewMove',
    examples: [{ move: 'h8' }, { row: 8, col: 8, expectedVersion: 0 }, { move: 'pass' }],
  });

export function toMoveIntent({ move, row = 0, col = 0 }: z.infer<typeof NewMove>): MoveIntent {
  if (move !== undefined) return moveIntent(move);
  return row === 0 && col === 0 ? { type: 'pass' } : { type: 'move', point: { row, col } };
}

const ACTION_TYPES = [...PLAIN_ACTIONS, 'choose_color', 'declare', 'offer', 'select', 'add_time'];

export const Action = z
  .discriminatedUnion(
    'type',
    [
      z.strictObject({ type: z.enum(PLAIN_ACTIONS), ...sender }),
      z.strictObject({ type: z.literal('choose_color'), color: Color, ...sender }),
      z.strictObject({ type: z.literal('declare'), count: z.int(), ...sender }),
      z.strictObject({
        type: z.literal('offer'),
        points: z.array(PointInput).max(MAX_POINTS_OFFERED),
        ...sender,
      }),
      z.strictObject({ type: z.literal('select'), point: PointInput, ...sender }),
      z.strictObject({
        type: z.literal('add_time'),
        ms: Duration,
        ...sender,
        player: sender.player
          .unwrap()
          .describe("Who gets the time. Only a tournament's arbiter may send this."),
      }),
    ],
    `expected an action whose type is one of ${ACTION_TYPES.join(', ')}`,
  )
  .meta({
    id: 'Action',
    examples: [
      { type: 'resign', player: 'white' },
      { type: 'choose_color', color: 'black' },
      { type: 'offer', points: ['i8', 'i9'] },
    ],
  });

const idempotencyKey = (minLength: number, description: string): z.ZodOptional<z.ZodString> =>
  z
    .string()
    .min(minLength, `expected a random text of at least ${minLength} characters`)
    .max(255)
    .optional()
    .describe(`${description} It may be in quotes.`);

export const ifMatch = (subject: 'game' | 'study' | 'tournament'): z.ZodOptional<z.ZodString> =>
  z
    .string()
    .regex(
      /^(\*|(W\/)?"[^"]*"(\s*,\s*(W\/)?"[^"]*")*)$/,
      `expected the ${subject}'s ETag with its quotes, such as "3"`,
    )
    .optional()
    .describe(`The ${subject}'s ETag. Gives 412 if the ${subject} has moved on.`);

export const PlayHeaders = z.object({
  'idempotency-key': idempotencyKey(
    1,
    'A repeat with the same key and body does nothing, and gives the game as it stands.',
  ),
  'if-match': ifMatch('game'),
});

export const PairingHeaders = z.object({
  'idempotency-key': idempotencyKey(
    1,
    'A repeat with the same key and body gives the same game, even if it has started.',
  ),
});

/** Whoever knows the key can have the tokens again, so it must be too long to guess. */
export const CreateOrJoinHeaders = z.object({
  'idempotency-key': idempotencyKey(
    32,
    'A random secret. A repeat with the same key and body makes nothing new, and gives the same tokens.',
  ),
});

/**
 * The versions that an If-Match header names. The ETag of a text or SVG board counts as its version
 * too.
 */
export function matchedVersions(header: string | undefined): number[] | undefined {
  if (header === undefined || header === '*') return undefined;
  return [...header.matchAll(/"(\d+)(-[a-z]+)?"/g)].map((match) => Number(match[1]));
}
