/** Reads the date of a game in any spelling that leaves no doubt about the day and the month. */

/** Only this many characters are searched for the spellings that must start the text. */
const LONGEST_DATE = 200;

const MONTHS = [
  'jan(?:uary)?|янв(?:ар[ья])?',
  'feb(?:ruary)?|фев(?:рал[ья])?',
  'mar(?:ch)?|мар(?:та?)?',
  'apr(?:il)?|апр(?:ел[ья])?',
  'may|ма[йя]',
  'june?|июн[ья]?',
  'july?|июл[ья]?',
  'aug(?:ust)?|авг(?:уста?)?',
  'sep(?:t|tember)?|сен(?:т|тябр[ья])?',
  'oct(?:ober)?|окт(?:ябр[ья])?',
  'nov(?:ember)?|ноя(?:бр[ья])?',
  'dec(?:ember)?|дек(?:абр[ья])?',
];
const MONTH_PATTERNS = MONTHS.map((names) => new RegExp(`^(?:${names})$`));

const YEAR = String.raw`(?<year>(?:1[6-9]|20)\d\d)`;
const MONTH_NAME = `(?<month>${MONTHS.join('|')})`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const GAP = '[-./, ]{0,3}';
/** A whole date may be followed by a time, a place or more dates. */
const END = String.raw`(?:$|[ ,.tг])`;
/** A partial date stands alone or starts a list, so that "2017 Cup" is no date. */
const LIST_END = String.raw`(?: ?г\.?)?(?:$|, ?\d[-\d, ]*$)`;
const UNKNOWN_PART = String.raw`[-./](?:\?\??|00|xx)`;

const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* /;
const YEAR_FIRST = /(?<!\d)(\d{4})\s?[-./年년]\s?(\d\d?)\s?[-./月월]\s?(\d\d?)/;
const YEAR_LAST = new RegExp(String.raw`^(\d\d?) ?[-./] ?(\d\d?) ?[-./] ?${YEAR}${END}`);
const SPELLINGS = [
  String.raw`${YEAR}(?<month>\d\d)(?<day>\d\d)${END}`,
  String.raw`${YEAR} (?<month>\d\d?) (?<day>\d\d?)${END}`,
  `${DAY}(?: of)?${GAP}${MONTH_NAME}${GAP}${YEAR}${END}`,
  `${MONTH_NAME}${GAP}${DAY}[-./, ]{1,3}${YEAR}${END}`,
  `${YEAR}${GAP}${MONTH_NAME}${GAP}${DAY}${END}`,
  `${MONTH_NAME}${GAP}${YEAR}${LIST_END}`,
  `${YEAR}${GAP}${MONTH_NAME}${LIST_END}`,
  `${YEAR} ?[年년]?(?:${UNKNOWN_PART}){0,2}${LIST_END}`,
  String.raw`${YEAR} ?[-./年년] ?(?<month>\d\d?) ?[月월]?(?:${UNKNOWN_PART})?${LIST_END}`,
  String.raw`(?<month>\d\d?)[-./]${YEAR}${LIST_END}`,
].map((source) => new RegExp(`^${source}`));

/**
 * Gives an ISO time, `YYYY-MM-DD`, `YYYY-MM` or `YYYY`. A list of dates gives its first. A date
 * such as 01/02/2025 could be in either month, and gives null.
 */
export function parseDate(text: string): string | null {
  if (/^\d{4}-\d\d-\d\dT[\d:.]+Z$/.test(text) && !Number.isNaN(Date.parse(text)))
    return new Date(text).toISOString();
  const start = text
    .trim()
    .slice(0, LONGEST_DATE)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/[‐–—−]/g, '-')
    .replace(WEEKDAY, '');
  const yearFirst = YEAR_FIRST.exec(text) ?? YEAR_FIRST.exec(start);
  const whole = yearFirst && calendarDate(yearFirst[1], yearFirst[2], yearFirst[3]);
  if (whole) return whole;
  const yearLast = YEAR_LAST.exec(start);
  if (yearLast) {
    const [, first, second, year] = yearLast;
    const readings = [calendarDate(year, first, second), calendarDate(year, second, first)];
    const dates = [...new Set(readings)].filter((date) => date !== null);
    return dates.length === 1 ? dates[0] : null;
  }
  for (const spelling of SPELLINGS) {
    const parts = spelling.exec(start)?.groups;
    if (parts) return calendarDate(parts.year, parts.month, parts.day);
  }
  return null;
}

/** Null if the calendar has no such date. */
function calendarDate(year: string, month?: string, day?: string): string | null {
  const named = MONTH_PATTERNS.findIndex((pattern) => pattern.test(month ?? ''));
  const date = [year, named < 0 ? month : String(named + 1), day]
    .filter((part) => part !== undefined)
    .map((part) => part.padStart(2, '0'))
    .join('-');
  return !Number.isNaN(Date.parse(date)) && new Date(date).toISOString().startsWith(date)
    ? date
    : null;
}
