import { z } from 'zod';
import { type ClockSettings, MAX_CLOCK_MS } from '../../game/clock';
import {
  MAX_EVENT_NAME_LENGTH,
  MAX_NAME_LENGTH,
  MAX_NOTE_LENGTH,
  type Player,
} from '../../game/settings';
import { MAX_MOVES, STANDARD_SIZE } from '../../rules/rule-set';
import { DEFAULT_LEVEL, LEVELS, MAX_SEARCH_MS } from '../../service/published';
import type { GameRequest } from '../../service/games/create';
import type { PairingRequest } from '../../service/games/pairings';
import {
  Access,
  AccountName,
  DateOrTime,
  Duration,
  MoveInput,
  Name,
  OnForbidden,
  Opening,
  Rules,
  Size,
  userText,
  Visibility,
} from '../values';

export const MAX_RATING = 100_000;

const NewComputer = z
  .strictObject({
    level: z.int().min(1).max(LEVELS.length).default(DEFAULT_LEVEL),
    timeMs: z
      .int()
      .min(1)
      .max(MAX_SEARCH_MS)
      .optional()
      .describe("The limit for a move. The default is the level's, in `GET /rules`."),
    engine: z
      .string()
      .max(MAX_NAME_LENGTH)
      .nullish()
      .describe('An outside engine from `GET /rules`, in place of the built-in one.'),
  })
  .meta({ id: 'NewComputer' });

const NewPlayer = z
  .strictObject({
    name: Name.nullish(),
    computer: NewComputer.nullish(),
    vacant: z
      .boolean()
      .optional()
      .describe('Leaves the seat for someone to join. Implies the access `tokens`.'),
    account: AccountName.nullish().describe(
      "Your own username takes the seat, and another's is a challenge. The admin seats any.",
    ),
  })
  .refine(
    ({ account, name, computer }) => typeof account !== 'string' || !(name || computer),
    "an account's seat takes no name and no computer",
  )
  .refine(
    ({ name, vacant }) => !(vacant && name),
    'a vacant seat has no name: whoever joins brings one',
  )
  .refine(
    ({ computer, vacant }) => !(vacant && computer),
    'a seat is vacant or has a computer, not both',
  )
  .meta({ id: 'NewPlayer' });

const NewClock = z
  .strictObject({
    initialMs: Duration.nullish().describe("Each seat's main time."),
    incrementMs: z
      .int()
      .min(0)
      .max(MAX_CLOCK_MS)
      .nullish()
      .describe('Added to the main time after each turn.'),
    perMoveMs: Duration.nullish().describe('The cap on one turn.'),
    firstMoveMs: Duration.nullish().describe(
      "The game is aborted unless its first move comes this soon after both seats are taken. A rated game's default is what its clock allows for one move. In a tournament player1 forfeits instead, by default after ten minutes.",
    ),
  })
  .refine(
    ({ initialMs, perMoveMs }) => initialMs ?? perMoveMs,
    'expected initialMs, perMoveMs or both',
  )
  .meta({ id: 'NewClock' });

const RatingRange = z
  .array(z.int().min(-MAX_RATING).max(MAX_RATING))
  .length(2, 'expected [low, high]')
  .refine(([low, high]) => !(low > high), 'expected the lower rating first')
  .describe(
    '`[low, high]`. Only an account whose rating is within it can join. No rating counts as 1500.',
  );

const NewInfo = z
  .strictObject({
    event: userText(MAX_EVENT_NAME_LENGTH).nullish(),
    round: z
      .union([userText(MAX_NAME_LENGTH), z.int()], 'expected a short text or a whole number')
      .nullish(),
    playedAt: DateOrTime.nullish(),
    note: userText(MAX_NOTE_LENGTH).nullish(),
  })
  .meta({ id: 'NewInfo' });

export const NewGame = z
  .strictObject({
    rules: Rules.default('freestyle'),
    size: Size.default(STANDARD_SIZE).describe('Renju, `pro` and `long_pro` need 15.'),
    opening: Opening.default('free'),
    onForbidden: OnForbidden.default('reject').describe(
      'Whether a forbidden stone is refused, or played and loses.',
    ),
    takebacks: z.boolean().default(false),
    player1: NewPlayer.optional(),
    player2: NewPlayer.optional(),
    clock: NewClock.nullish(),
    access: Access.optional().describe(
      '`open`: whoever has the id plays either side. `tokens`: each seat needs its token.',
    ),
    visibility: Visibility.optional().describe(
      '`public`, but `unlisted` for an open game on a server that faces others.',
    ),
    rated: z
      .boolean()
      .default(false)
      .describe(
        'Needs accounts, a clock, a board of 15 or more, and no takebacks or starting moves.',
      ),
    ratingRange: RatingRange.nullish(),
    expiresInMs: Duration.nullish().describe(
      'The game is aborted if it is still waiting then. The default is a day for a challenge, and otherwise never.',
    ),
    info: NewInfo.nullish(),
    moves: z
      .array(MoveInput)
      .max(MAX_MOVES)
      .default([])
      .describe('Moves to start from, with the opening `free`.'),
  })
  .meta({
    id: 'NewGame',
    examples: [
      {},
      { player2: { computer: { level: 6 } } },
      { rules: 'renju', opening: 'rif', player1: { name: 'Mei' }, player2: { vacant: true } },
    ],
  });

export const Join = z
  .strictObject({ name: Name.nullish() })
  .meta({ id: 'Join', examples: [{ name: 'Ren' }] });

const { rules, size, opening, clock, rated, ratingRange } = NewGame.shape;

export const NewPairing = z
  .strictObject({ rules, size, opening, clock, rated, ratingRange })
  .meta({ id: 'NewPairing', examples: [{ rated: true, clock: { initialMs: 300_000 } }] });

export function toClockSettings(
  clock: z.infer<typeof NewClock> | null = null,
): ClockSettings | null {
  return (
    clock && {
      initialMs: clock.initialMs ?? null,
      incrementMs: clock.incrementMs ?? 0,
      perMoveMs: clock.perMoveMs ?? null,
      firstMoveMs: clock.firstMoveMs ?? null,
    }
  );
}

export function toPairingRequest(body: z.infer<typeof NewPairing>): PairingRequest {
  const { clock, ratingRange: range } = body;
  return {
    ...body,
    ratingRange: range ? [range[0], range[1]] : null,
    clock: toClockSettings(clock),
  };
}

export function toGameRequest({
  player1,
  player2,
  info,
  ...rest
}: z.infer<typeof NewGame>): GameRequest {
  return {
    ...rest,
    ...toPairingRequest(rest),
    players: { player1: toPlayer(player1), player2: toPlayer(player2) },
    expiresInMs: rest.expiresInMs ?? null,
    paired: false,
    info: {
      event: info?.event ?? null,
      round: info?.round?.toString() ?? null,
      playedAt: info?.playedAt?.includes('T')
        ? new Date(info.playedAt).toISOString()
        : (info?.playedAt ?? null),
      note: info?.note ?? null,
    },
  };
}

function toPlayer({ name, computer, vacant, account }: z.infer<typeof NewPlayer> = {}): Player {
  return {
    name: name ?? null,
    computer: computer
      ? {
          level: computer.level,
          timeMs: computer.timeMs ?? LEVELS[computer.level - 1].timeMs,
          engine: computer.engine || null,
        }
      : null,
    vacant: vacant ?? false,
    account: account ?? null,
  };
}
