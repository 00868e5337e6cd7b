/** Our own format: the game as the API shows it, with its whole log. */
import { z } from 'zod';
import { MAX_CLOCK_MS } from '../../game/clock';
import { type Command, PLAIN_ACTIONS } from '../../game/commands';
import { END_REASONS, MANNERS } from '../../game/events';
import { MAX_EVENTS_FOR_PROPOSALS } from '../../game/judge-proposal';
import { OPENINGS } from '../../game/openings/protocols';
import { bySeat, SEATS } from '../../game/seat';
import {
  ACCESS_MODES,
  ANONYMOUS,
  BASE_SETTINGS,
  ON_FORBIDDEN,
  VISIBILITIES,
} from '../../game/settings';
import { viewEvents, viewGame } from '../../game/view';
import { COLORS } from '../../rules/color';
import { MAX_MOVES, RULE_NAMES } from '../../rules/rule-set';
import { entryOf, type ExportCodec, type GameRecord, unreadable } from '../record';
import { formatResult, parseDate, statedResultOf } from '../metadata';
import { objectsIn } from './json-syntax';

const FORMAT_VERSION = 1;

const Text = z.string().nullable().default(null);
const Point = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z](0|[1-9]\d?)$/, 'expected a point such as "h8"');
const Move = z.union([Point, z.literal('pass')], 'expected a point such as "h8", or "pass"');
const Duration = z.int().min(0).max(MAX_CLOCK_MS);
const Result = z.object({
  winner: z.enum(COLORS).nullable(),
  reason: z.enum(END_REASONS).catch('recorded'),
  manner: z.enum(MANNERS).optional().catch(undefined),
});

/**
 * An array schema that checks the length first and stops at the first bad item, because reporting
 * on each of a million items would be slow.
 */
function listOf<Item>(item: z.ZodType<Item>, maxLength: number): z.ZodType<Item[]> {
  return z
    .array(z.unknown())
    .max(maxLength)
    .transform((values, { issues }) => {
      const items: Item[] = [];
      for (const [index, input] of values.entries()) {
        const { data, error } = item.safeParse(input);
        if (!error) {
          items.push(data);
          continue;
        }
        const [{ path, message }] = error.issues;
        issues.push({ code: 'custom', path: [index, ...path], message, input });
        break;
      }
      return items;
    });
}

const commonEventFields = {
  player: z.enum(SEATS),
  at: z.iso
    .datetime()
    .transform((text) => Date.parse(text))
    .nullable()
    .default(null),
  remainingMs: z.object({ player1: z.int().min(0), player2: z.int().min(0) }).optional(),
};

const Event = z.discriminatedUnion('type', [
  z.object({ ...commonEventFields, type: z.literal('move'), point: Point }),
  z.object({ ...commonEventFields, type: z.literal('select'), point: Point }),
  z.object({ ...commonEventFields, type: z.literal('choose_color'), color: z.enum(COLORS) }),
  z.object({ ...commonEventFields, type: z.literal('declare'), count: z.int() }),
  z.object({ ...commonEventFields, type: z.literal('offer'), points: listOf(Point, 99) }),
  z.object({ ...commonEventFields, type: z.literal('join'), name: Text }),
  z.object({ ...commonEventFields, type: z.literal('end'), result: Result }),
  z.object({ ...commonEventFields, type: z.literal('expire'), result: Result.optional() }),
  z.object({ ...commonEventFields, type: z.literal('add_time'), ms: Duration }),
  z.object({ ...commonEventFields, type: z.enum([...PLAIN_ACTIONS, 'pass', 'timeout']) }),
]);

const Player = z
  .object({
    name: Text,
    color: z.enum(COLORS).optional(),
    computer: z
      .object({
        level: z.int().min(1).max(99),
        timeMs: Duration,
        engine: z
          .string()
          .regex(/^[\w.-]{1,40}$/)
          .nullable(),
      })
      .nullable()
      .default(null),
    vacant: z.boolean().default(false),
  })
  .prefault({});

/**
 * Without `events`, as in a saved `GET /games/:id`, the moves alone are read. Accounts, ratings,
 * `rematchOf` and `tournament` are never read, since anyone could write them into a file.
 */
const SavedGame = z.object({
  formatVersion: z.int().max(FORMAT_VERSION, 'this file is from a newer gomoku-server').optional(),
  rules: z.enum(RULE_NAMES).optional(),
  size: z.int().optional(),
  opening: z.enum(OPENINGS).default('free'),
  onForbidden: z.enum(ON_FORBIDDEN).default('lose'),
  takebacks: z.boolean().default(false),
  access: z.enum(ACCESS_MODES).default('open'),
  visibility: z.enum(VISIBILITIES).default('public'),
  info: z.object({ event: Text, round: Text, playedAt: Text, note: Text }).prefault({}),
  players: z.object({ player1: Player, player2: Player }).prefault({}),
  clock: z
    .object({
      initialMs: Duration.nullable(),
      incrementMs: Duration,
      perMoveMs: Duration.nullable(),
      firstMoveMs: Duration.nullable().default(null),
    })
    .refine(({ initialMs, perMoveMs }) => initialMs ?? perMoveMs)
    .nullable()
    .default(null),
  result: Result.nullable().default(null),
  moves: listOf(
    z.union(
      [Move, z.object({ point: Move }).transform(({ point }) => point)],
      'expected a point, "pass", or a move with a point',
    ),
    MAX_MOVES,
  ),
  startingMoves: z.int().min(0).default(0),
  events: listOf(Event, MAX_EVENTS_FOR_PROPOSALS + 2 * MAX_MOVES).optional(),
});

export const json: ExportCodec = {
  signature: /\{\s{0,99}"\w{1,30}"\s{0,9}:/,
  extension: 'json',
  mediaType: 'application/json',
  *read(text) {
    for (const object of objectsIn(text))
      yield typeof object === 'string' ? entryOf(() => parseGame(object)) : object;
  },
  write: (game) =>
    `${JSON.stringify({ formatVersion: FORMAT_VERSION, ...viewGame(game), startingMoves: game.settings.startingMoves, events: viewEvents(game) })}\n`,
};

function parseSaved(text: string): z.infer<typeof SavedGame> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw unreadable('broken_syntax', `The JSON is broken: ${(error as Error).message}.`);
  }
  const parsed = SavedGame.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const kind = path[0] === 'formatVersion' ? 'newer_version' : 'broken_syntax';
  throw unreadable(kind, `The JSON is not an exported game. ${path.join('.')}: ${message}.`, {
    errors: [{ path: path.join('.'), message }],
  });
}

function parseGame(text: string): GameRecord {
  const {
    formatVersion: _,
    rules,
    size,
    moves,
    result,
    events,
    players,
    ...saved
  } = parseSaved(text);
  const info = { ...saved.info, playedAt: parseDate(saved.info.playedAt ?? '') };
  const [black, white] =
    players.player1.color === 'white'
      ? [players.player2, players.player1]
      : [players.player1, players.player2];
  const record = {
    rules: rules ?? null,
    size: size ?? null,
    moves,
    info,
    result: statedResultOf({ result }),
    resultText: formatResult(result),
    dateText: saved.info.playedAt ?? undefined,
  } as const;
  if (!events || !rules || !size) {
    const openingDetails =
      saved.opening === 'free'
        ? undefined
        : { opening: null, swaps: [], otherFifths: [], placesTwo: false };
    return { ...record, names: { black: black.name, white: white.name }, openingDetails };
  }
  const atCreation = bySeat((seat) => {
    const { name, computer, vacant } = players[seat];
    const joins = events.some(({ type, player }) => type === 'join' && player === seat);
    return { ...ANONYMOUS, ...(joins ? { vacant: true } : { name, computer, vacant }) };
  });
  const commands = events.map(({ at, remainingMs, ...event }) => ({
    at,
    remainingMs,
    command: toCommand(event),
  }));
  return {
    ...record,
    log: {
      settings: {
        ...BASE_SETTINGS,
        ...saved,
        info,
        rules,
        size,
        players: atCreation,
        source: 'json',
      },
      commands,
    },
  };
}

type WithoutTimes<E> = E extends unknown ? Omit<E, 'at' | 'remainingMs'> : never;

/**
 * An `end` event cannot claim a reason that the rules decide, such as five in a row or a timeout.
 * Such a reason is replaced by `recorded`.
 */
function toCommand(event: WithoutTimes<z.infer<typeof Event>>): Command {
  if (event.type === 'expire')
    return { type: 'expire', player: event.player, isForfeit: event.result?.reason === 'forfeit' };
  if (event.type !== 'end') return event;
  const { winner, reason, manner } = event.result;
  const isKept =
    reason === 'engine_failure' ? winner !== null : reason === 'unknown' && winner === null;
  const end = { type: 'end', player: event.player, winner } as const;
  if (reason === 'arbiter')
    return { ...end, reason, manner: manner === 'forfeit' ? manner : undefined };
  return isKept
    ? { ...end, reason }
    : { ...end, reason: 'recorded', manner: winner ? manner : undefined };
}
