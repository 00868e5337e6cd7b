import { z } from 'zod';
import { SEARCH_FILTERS } from '../search/schemas';
import {
  AccountName,
  Count,
  DateOrTime,
  QueryBoolean,
  Name,
  Opening,
  Rules,
  Status,
  wholeNumber,
} from '../values';

export const MAX_PAGE_SIZE = 100;
export const MAX_GAMES_PER_STREAM = 100;
const DAY_MS = 24 * 60 * 60 * 1000;

export const GameFilters = z.strictObject({
  status: Status.optional(),
  rules: Rules.optional(),
  opening: Opening.optional(),
  winner: z
    .enum(['black', 'white', 'none'])
    .optional()
    .describe('`none` is a finished game that nobody won.'),
  player: Name.optional().describe(
    "A player's whole name. Stray spaces make no difference; letter case does.",
  ),
  account: AccountName.optional().describe(
    'An account that has a seat, by its name in any letter case.',
  ),
  since: DateOrTime.transform((text) => Date.parse(text))
    .optional()
    .describe('Created at or after. A date means its start, in UTC.'),
  until: DateOrTime.transform((text) => Date.parse(text) + (text.includes('T') ? 0 : DAY_MS - 1))
    .optional()
    .describe('Created at or before. A date means its end, in UTC.'),
  ...SEARCH_FILTERS,
});

export const PAGING = {
  limit: wholeNumber(1, MAX_PAGE_SIZE).default(20),
  cursor: z.string().optional().describe('The `nextCursor` of the page before.'),
};

export const ListQuery = GameFilters.extend(PAGING);

export const AfterQuery = z.strictObject({
  after: Count.optional().describe('The version that the caller already has.'),
});

export const ping = QueryBoolean.default(false).describe(
  'Adds an event named `ping` every few seconds, by which a browser can tell that the stream is alive.',
);

export const StreamQuery = AfterQuery.extend({ ping });

const idsError = `expected 1 to ${MAX_GAMES_PER_STREAM} game ids, with commas between`;

export const GamesStreamQuery = z.strictObject({
  ids: z
    .string(idsError)
    .transform((text) => [
      ...new Set(
        text
          .split(',')
          .map((id) => id.trim())
          .filter(Boolean),
      ),
    ])
    .refine((ids) => ids.length >= 1 && ids.length <= MAX_GAMES_PER_STREAM, idsError)
    .describe(`Up to ${MAX_GAMES_PER_STREAM} game ids, with commas between.`),
  ping,
});

export const CachedHeaders = z.object({
  'if-none-match': z
    .string()
    .optional()
    .describe('An `ETag` from an earlier answer. Gives 304 while it is current.'),
});

export const ResumeHeaders = z.object({
  'last-event-id': Count.optional().describe(
    'The version that the caller already has. Outranks `after`.',
  ),
});

export const WaitQuery = z.strictObject({
  wait: QueryBoolean.default(true).describe(
    'Whether to wait, up to 30 s, for the computer to act.',
  ),
});
