/** The parameters by which lists and exports are searched. */
import { z } from 'zod';
import { foldText } from '../../game/fold-text';
import { MAX_EVENT_NAME_LENGTH, MAX_NOTE_LENGTH } from '../../game/settings';
import { NAMED_OPENINGS } from '../../rules/opening-names';
import { SORTS } from '../../service/published';
import { DateOrTime, userText } from '../values';

const CODES = NAMED_OPENINGS.map(({ code }) => code);

const Period = z.union([DateOrTime, z.string().regex(/^\d{4}(-(0[1-9]|1[0-2]))?$/)], {
  error: 'expected a year, month, date or time, such as 2019, 2019-03 or 2019-03-04',
});

/** The last millisecond of a year, a month or a day, in UTC. */
function endOf(period: string): number {
  if (period.includes('T')) return Date.parse(period);
  const [, month, day] = period.split('-');
  const next = new Date(period);
  if (day) next.setUTCDate(next.getUTCDate() + 1);
  else next.setUTCMonth(next.getUTCMonth() + (month ? 1 : 12));
  return next.getTime() - 1;
}

export const SEARCH_FILTERS = {
  // The note is the longest text that can be searched.
  q: userText(MAX_NOTE_LENGTH)
    .refine((text) => foldText(text) !== '', 'expected at least one character to search for')
    .optional()
    .describe(
      "Part of a player's name, the event or the note. Case, accents and width make no difference.",
    ),
  event: userText(MAX_EVENT_NAME_LENGTH)
    .optional()
    .describe("The event's whole name. Stray spaces make no difference; letter case does."),
  openingName: z
    .preprocess(
      (text) => (typeof text === 'string' ? text.trim().toUpperCase() : text),
      z.enum(CODES, "expected an opening's code, from D1 to D13 or I1 to I13"),
    )
    .optional()
    .describe('The code of the opening that the first three moves make.'),
  playedSince: Period.transform((text) => Date.parse(text))
    .optional()
    .describe(
      'Played at or after: by `info.playedAt`, or else by `createdAt` for a game played here. A year, month or date means its start, in UTC.',
    ),
  playedUntil: Period.transform(endOf)
    .optional()
    .describe('Played at or before. A year, month or date means its end, in UTC.'),
  sort: z
    .enum(SORTS)
    .default('created')
    .describe('Newest first in either case. By `played`, imports without a date come last.'),
};
