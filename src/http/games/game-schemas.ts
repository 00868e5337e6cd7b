/**
 * The schemas of responses about games. They serve only the OpenAPI document: `game/view.ts` builds
 * the values.
 */
import { z } from 'zod';
import { ANYTIME_ACTIONS } from '../../game/allowed-actions';
import { END_REASONS, MANNERS } from '../../game/events';
import { TURN_ACTIONS } from '../../game/turn';
import { FORBIDDEN_REASONS } from '../../rules/forbidden';
import {
  Access,
  Color,
  Instant,
  OnForbidden,
  Opening,
  Rules,
  Seat,
  Size,
  Status,
  Visibility,
} from '../values';

export const Point = z.string().meta({
  id: 'Point',
  description: 'Column letter from the left, number from the bottom.',
  examples: ['h8'],
});
export const ForbiddenReason = z.enum(FORBIDDEN_REASONS).meta({ id: 'ForbiddenReason' });
const Times = z.object({ player1: z.int(), player2: z.int() }).meta({ id: 'Times' });

export const Zone = z
  .union([z.object({ inside: z.int() }), z.object({ outside: z.int() })])
  .meta({ id: 'Zone', description: 'Inside or outside the central n x n square.' });

export const Move = z
  .object({
    number: z.int(),
    color: Color,
    point: z.string().meta({ description: 'A point, or `pass`.', examples: ['h8'] }),
    row: z.int().nullable(),
    col: z.int().nullable(),
    at: Instant.nullable(),
  })
  .meta({ id: 'Move' });

const Player = z
  .object({
    name: z.string().nullable(),
    color: Color,
    computer: z
      .object({ level: z.int(), timeMs: z.int(), engine: z.string().nullable() })
      .nullable(),
    vacant: z.boolean(),
    account: z
      .string()
      .nullable()
      .describe('The account that holds the seat or, while it is vacant, is challenged to.'),
  })
  .meta({ id: 'Player' });

export const Turn = z
  .object({
    player: Seat,
    color: Color.describe("The next stone's colour, whoever places it."),
    actions: z.array(z.enum(TURN_ACTIONS)).describe('What advances the game now.'),
    zone: Zone.nullable(),
    count: z.int().nullable().describe('The declared or required number of fifth moves.'),
    offers: z.array(Point),
    maxCount: z.int().optional().describe('The highest count allowed, while `declare` is due.'),
  })
  .meta({ id: 'Turn' });

const Clock = z
  .object({
    initialMs: z.int().nullable(),
    incrementMs: z.int(),
    perMoveMs: z.int().nullable(),
    firstMoveMs: z.int().nullable(),
    remainingMs: Times.nullable().describe('As of `runningSince`.'),
    running: Seat.nullable(),
    runningSince: Instant.nullable(),
    deadline: Instant.nullable().describe(
      'When the running seat is out of time, or the first move is too late.',
    ),
  })
  .meta({ id: 'Clock' });

export const Result = z
  .object({
    winner: Color.nullable(),
    player: Seat.nullable(),
    reason: z.enum(END_REASONS),
    line: z.array(Point),
    manner: z
      .enum(MANNERS)
      .optional()
      .describe(
        "How the game was won, if its record states it or its arbiter's result is a forfeit.",
      ),
  })
  .meta({ id: 'Result' });

export const OpeningName = z
  .object({ code: z.string(), name: z.string(), zh: z.string(), ja: z.string() })
  .meta({ id: 'OpeningName', examples: [{ code: 'D4', name: 'Kagetsu', zh: '花月', ja: '花月' }] });

const stones = {
  board: z
    .array(z.string())
    .describe('One string a row from the top, of `.`, `X` (Black) and `O` (White).'),
  forbidden: z
    .array(z.object({ point: Point, row: z.int(), col: z.int(), reason: ForbiddenReason }))
    .nullable()
    .describe(
      'In Renju with Black to move. Null while a game with `onForbidden: lose` is being played.',
    ),
};

const AnytimeActions = z.array(z.enum(ANYTIME_ACTIONS).meta({ id: 'AnytimeAction' }));

const optionalText = z.string().nullable();

export const GameSummary = z
  .object({
    id: z.string().meta({ examples: ['q1Vb3kQx0cYw7Lr2'] }),
    rules: Rules,
    size: Size,
    opening: Opening,
    onForbidden: OnForbidden,
    takebacks: z.boolean(),
    access: Access,
    visibility: Visibility,
    info: z.object({
      event: optionalText,
      round: optionalText,
      playedAt: optionalText,
      note: optionalText,
    }),
    source: optionalText.describe("An import's format."),
    rated: z.boolean(),
    ratingRange: z
      .array(z.int())
      .length(2)
      .nullable()
      .describe('The lowest and highest rating that may join.'),
    rematchOf: optionalText.describe('The id of the game before.'),
    paired: z.boolean().describe('Whether `POST /pairings` made it.'),
    tournament: optionalText.describe('The id of the tournament that made it.'),
    expiresAt: Instant.nullable().describe(
      'When the game ends if nobody joins. Null once it has started.',
    ),
    status: Status,
    version: z.int().describe('The number of events in the log.'),
    moveCount: z.int(),
    players: z.object({ player1: Player, player2: Player }),
    turn: Turn.nullable(),
    allowedActions: z
      .object({ player1: AnytimeActions, player2: AnytimeActions })
      .describe('Of the actions that do not wait for the turn, those that each seat may send now.'),
    openingName: OpeningName.nullable(),
    pending: z
      .object({ draw: Seat.nullable(), undo: Seat.nullable() })
      .describe('The seat that asked.'),
    clock: Clock.nullable(),
    result: Result.nullable(),
    createdAt: Instant,
    updatedAt: Instant,
  })
  .meta({ id: 'GameSummary' });

export const Game = GameSummary.extend({
  ...stones,
  moves: z.array(Move),
}).meta({ id: 'Game' });

export const CreatedGame = Game.extend({
  tokens: z
    .object({ player1: z.string(), player2: z.string() })
    .partial()
    .optional()
    .describe('Shown here alone.'),
}).meta({ id: 'CreatedGame' });

const token = z.string().optional().describe("The seat's token. An account's seat has none.");

export const JoinedGame = Game.extend({ seat: Seat, token }).meta({ id: 'JoinedGame' });

export const PairedGame = Game.extend({ seat: Seat }).meta({ id: 'PairedGame' });

export const RematchGame = Game.extend({
  seat: Seat.nullable().describe("Null in an open game, unless only one seat is a person's."),
  token,
}).meta({ id: 'RematchGame' });

export const GamePage = z.object({
  games: z.array(GameSummary),
  nextCursor: z.string().nullable(),
});

export const Position = z
  .object({ number: z.int(), ...stones, lastMove: Move.nullable() })
  .meta({ id: 'Position' });

export const GameEvent = Move.partial()
  .extend({
    version: z.int(),
    type: z
      .string()
      .describe('`move`, `pass`, the type of an action, `join`, `timeout`, `expire` or `end`.'),
    player: Seat,
    at: Instant.nullable(),
    count: z.int().optional(),
    ms: z.int().optional().describe('The time that the arbiter gave to `player`.'),
    points: z.array(Point).optional(),
    removed: z.int().optional().describe('How many moves a granted takeback removed.'),
    name: z.string().nullable().optional(),
    account: z.string().optional().describe('The account that joined.'),
    remainingMs: Times.optional(),
    result: Result.optional(),
  })
  .meta({ id: 'GameEvent' });

export const StreamMessage = z
  .object({ events: z.array(GameEvent), game: Game, serverTime: z.int() })
  .meta({ id: 'StreamMessage', description: 'The `data` of each message of the event stream.' });

export const GamesStreamMessage = z
  .object({
    game: Game,
    lastEvent: GameEvent.nullable().describe("The last event of the game's log."),
    serverTime: z.int(),
  })
  .meta({
    id: 'GamesStreamMessage',
    description: 'The `data` of each unnamed message of the stream of several games.',
  });
