/** Schemas for the values that many requests and responses have in common. */
import { z } from 'zod';
import { MAX_CLOCK_MS } from '../game/clock';
import { STATUSES } from '../game/game';
import { OPENINGS } from '../game/openings/protocols';
import { SEATS } from '../game/seat';
import { ACCESS_MODES, MAX_NAME_LENGTH, ON_FORBIDDEN, VISIBILITIES } from '../game/settings';
import { COLORS } from '../rules/color';
import { MAX_SIZE, MIN_SIZE, RULE_NAMES } from '../rules/rule-set';

export const Color = z.enum(COLORS).meta({ id: 'Color' });
export const Seat = z.enum(SEATS).meta({
  id: 'Seat',
  description: 'player1 starts with Black. A swap changes colours, never seats.',
});
export const Rules = z.enum(RULE_NAMES).meta({ id: 'Rules' });
export const Opening = z.enum(OPENINGS).meta({ id: 'Opening' });
export const Status = z.enum(STATUSES).meta({ id: 'Status' });
export const Visibility = z.enum(VISIBILITIES).meta({ id: 'Visibility' });
export const Access = z.enum(ACCESS_MODES).meta({ id: 'Access' });
export const OnForbidden = z.enum(ON_FORBIDDEN).meta({ id: 'OnForbidden' });
export const Size = z.int().min(MIN_SIZE).max(MAX_SIZE);

function notation(pattern: RegExp, expected: string): z.ZodType<string, string> {
  return z
    .string(`expected ${expected}`)
    .regex(pattern, `expected ${expected}`)
    .overwrite((text) =>
      text
        .trim()
        .toLowerCase()
        .replace(/^([a-z])0+(?=\d)/, '$1'),
    )
    .meta({ examples: ['h8'] });
}

export const PointInput = notation(/^\s*[a-zA-Z]\d{1,3}\s*$/, 'a point such as "h8"');
export const MoveInput = notation(
  /^\s*([a-zA-Z]\d{1,3}|[pP][aA][sS][sS])\s*$/,
  'a point such as "h8", or "pass"',
);

/**
 * Text in any script. A NUL or half a surrogate pair would not come back from a database. `base` may
 * tidy the text before it is checked.
 */
export function userText(maxLength: number, base = z.string()): z.ZodString {
  return base
    .refine((text) => [...text].length <= maxLength, `expected at most ${maxLength} characters`)
    .refine(
      (text) => text.isWellFormed() && !text.includes('\0'),
      'expected text with no NUL and no lone surrogate',
    )
    .meta({ maxLength });
}

export const Name = userText(MAX_NAME_LENGTH);

export const AccountName = Name.describe('A username, in any letter case.');

export const Instant = z
  .string()
  .meta({ format: 'date-time', examples: ['2026-01-01T12:00:00.000Z'] });

export const Duration = z.int().min(1).max(MAX_CLOCK_MS);

export const DateOrTime = z.union([z.iso.datetime({ offset: true }), z.iso.date()], {
  error: 'expected an ISO 8601 date or time, such as 2026-01-31 or 2026-01-31T12:00:00Z',
});

/** A whole number in a query, path or header. */
export function wholeNumber(min: number, max: number): z.ZodType<number> {
  const error = `expected a whole number from ${min} to ${max}`;
  const toNumber = (text: unknown): unknown =>
    typeof text === 'string' && /^\d+$/.test(text) ? Number(text) : text;
  return z.preprocess(toNumber, z.int(error).min(min, error).max(max, error));
}

export const Count = wholeNumber(0, Number.MAX_SAFE_INTEGER);

export const QueryBoolean = z.preprocess(
  (text) => (text === 'true' || text === 'false' ? text === 'true' : text),
  z.boolean('expected true or false'),
);
