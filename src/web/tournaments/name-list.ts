/** Reads a pasted list of entrants: one a line, with an optional rating. It guesses only where that is safe. */
import type { NewEntrant } from '../api/tournaments';

export const MAX_RATING = 100_000;

export type Fault =
  'noName' | 'noAccount' | 'tooLong' | 'badRating' | 'numbers' | 'severalNames' | 'columns';

type Reading =
  { readonly entry: NewEntrant } | { readonly fault: Fault } | { readonly isHeader: true };

/** `index` counts the text's lines from 0, with the blank ones. */
export type NameLine = Reading & { readonly index: number; readonly text: string };

interface Header {
  readonly separator: RegExp;
  readonly width: number;
  /** A first and a last name may have a column each. */
  readonly names: readonly number[];
  readonly rating: number;
}

const NAME_TITLE =
  /^(your )?((full|first|last|given|family|player|user) ?)?names?$|^(surname|players?|entrants?|participants?)$|^(参赛)?(选手|棋手)?(姓名|名字|名单)?$/i;
const RATING_TITLE = /^(your )?(rating|rtg|elo|等级分|积分|分数)( \((if any|optional)\))?$/i;
const NUMBER_TITLE = /^(#|no\.?|nr\.?|number|序号|编号)$/i;
/** As a list in a chat begins: `Players for Thursday:` or `#接龙`. */
const TITLE = /[:：] ?$|^#\D/;
/** WeChat's sign-up lists have a description and an example between this and their numbered names. */
const WECHAT_LIST = /^#接龙/;
const TOTAL_ROW = /^[\s,;]*(total|合计|总计)[\t,;，；]/i;
const LINES_SEARCHED_FOR_HEADER = 6;
/** One between quotes separates nothing. */
const COMMA = /[,;，；](?=(?:[^"]*"[^"]*")*[^"]*$)/;

/** `1.`, `1、`, `1)`, `(1)`, `#1`, a number before a space or a Chinese name, and bullets. */
const NUMBERING =
  /^(?:#?\d{1,3}(?: ?[.．。、)）:：,，;]| -|(?= |\p{Script=Han}))|[(（]\d{1,3}[)）]|[一二三四五六七八九十]{1,3}、|[①-⑳•·]|[-*–] ) */u;
const BRACKETED_RATING = /^(.*?) ?[(（[] ?(\d[\d.,]*|unrated|无)分? ?[)）\]]$/i;
const SEPARATED_RATING = /^(.*?) ?(?:[,;:，；：、]| [-–—] ) ?(-?\d[^ ,，]*?|unrated)分?$/i;
/** A shorter number is part of the name, as in `Player 2`. */
const BARE_RATING = /^(.*(?: |\p{Script=Han}))(\d{3,4}(?:\.\d+)?)分?$/u;
/** It is tried before the others, which would take the comma in `Zoe 1,650` for a separator. */
const GROUPED_RATING = /^(.*[^,，]) (\d[,.]\d{3})$/;
const NO_RATING = /^([-–—无]|unrated|n\/a)?$/i;
/** What is left in a name if the line has more numbers than its rating. */
const STRAY_NUMBER = /(?:^|[ (（\p{Script=Han}])\d{3,}(?:$|[ ,，)）?？])|[,，] ?\d/u;
/** One comma is part of a name such as `Lee, Bo`, but not of a Chinese one. */
const SEVERAL_NAMES = /[、;；]|[,，].*[,，]|\p{Script=Han} ?[,，]/u;
/** A Chinese name has at most one space between its words, but a grade such as `三段` may follow. */
const SPACED_NAMES = /\p{Script=Han} \p{Script=Han}{2,} \p{Script=Han}+(?<![段级級])(?: |$)/u;
const QUOTED = /^["“](.*)["”](?: ?[,;，；]? ?[(（]?([^ "”()（）]*)[)）]?)?$/;

export const splitLines = (text: string): string[] => text.split(/\r\n|[\r\n\u2028\u2029]/);

export function readNameList(text: string, maxNameLength: number): NameLine[] {
  const lines = splitLines(text)
    .map((line, index) => ({ index, text: tidy(line) }))
    .filter(({ text }) => /[^\s,;]/.test(text));
  const headers = lines.slice(0, LINES_SEARCHED_FOR_HEADER).map(({ text }) => headerOf(text));
  // Only a header that also has a rating's column is sure enough to make titles of the lines above it.
  const headerPlace = headers.findIndex(
    (found, place) => found && (place === 0 || found.rating >= 0),
  );
  const header = headers[headerPlace] ?? null;
  const firstSignUp = WECHAT_LIST.test(lines.at(0)?.text ?? '')
    ? lines.findIndex(({ text }) => NUMBERING.test(text.trim()))
    : 0;
  return lines.map(({ index, text }, place) => {
    const isSkipped =
      place < firstSignUp ||
      place <= headerPlace ||
      (place === 0 && lines.length > 1 && TITLE.test(text)) ||
      (header !== null && TOTAL_ROW.test(text));
    const reading: Reading = isSkipped ? { isHeader: true } : readLine(text, header);
    const isTooLong = 'entry' in reading && [...(reading.entry.name ?? '')].length > maxNameLength;
    return { index, text: text.trim(), ...(isTooLong ? { fault: 'tooLong' } : reading) };
  });
}

/** For a rated tournament, which would refuse a name. */
export const accountsOnly = (line: NameLine): NameLine =>
  'entry' in line && !line.entry.account
    ? { index: line.index, text: line.text, fault: 'noAccount' }
    : line;

/** Tabs stay, since they mark a spreadsheet's columns. */
const tidy = (line: string): string =>
  line
    .replace(/[\ufeff\u200b\u2060]/g, '')
    .replace(/[０-９]/g, (digit) => digit.normalize('NFKC'))
    .replace(/[^\S\t]+/g, ' ')
    .normalize('NFC');

const unquote = (cell: string): string => cell.trim().replace(/^"(.*)"$/, '$1');

const cellsOf = (line: string, separator: RegExp): string[] => line.split(separator).map(unquote);

function headerOf(line: string): Header | null {
  const title = line.replace(/[:：] ?$/, '');
  const separator = title.includes('\t') ? /\t/ : COMMA;
  const cells = cellsOf(title, separator);
  const names = cells.flatMap((cell, index) => (cell && NAME_TITLE.test(cell) ? index : []));
  const rating = cells.findIndex((cell) => RATING_TITLE.test(cell));
  const isTitle = (word: string): boolean =>
    [NAME_TITLE, RATING_TITLE, NUMBER_TITLE].some((pattern) => pattern.test(word));
  // `Player, 1800` is an entrant.
  const isHeader = names.length > 0 ? !/\d{3}/.test(title) : title.trim().split(' ').every(isTitle);
  return isHeader ? { separator, width: cells.length, names, rating } : null;
}

function readLine(line: string, header: Header | null): Reading {
  if (header && header.width > 1) {
    const cells = cellsOf(line, header.separator);
    const hasTabs = header.separator.test('\t') && cells.length > 1;
    if (hasTabs || cells.length === header.width) {
      const name = header.names.map((column) => cells[column] ?? '').join(' ');
      return entryOf(name, cells[header.rating]);
    }
  }
  const cells = line.split('\t').filter((cell) => cell.trim() !== '');
  return cells.length > 1 ? readColumns(cells.map(unquote)) : readText(line.trim());
}

function readColumns(all: readonly string[]): Reading {
  const cells = /^#?\d{1,3}[.、)]?$/.test(all[0]) ? all.slice(1) : all;
  if (cells.length === 1) return readText(cells[0]);
  const isNumber = (cell: string): boolean => /^-?\d[\d.,]*$/.test(cell) || NO_RATING.test(cell);
  const [names, numbers] = [cells.filter((cell) => !isNumber(cell)), cells.filter(isNumber)];
  if (names.length > 1 || (names.length === 1 && numbers.length > 1)) return { fault: 'columns' };
  return entryOf((names[0] ?? '').replace(NUMBERING, ''), numbers[0]);
}

function readText(line: string): Reading {
  const text = line.replace(NUMBERING, '').replace(/[ ,;，；、。]+$/, '');
  const quoted = QUOTED.exec(text);
  if (quoted) return entryOf(quoted[1], quoted[2]);
  const [, name = text, rating] =
    GROUPED_RATING.exec(text) ??
    BRACKETED_RATING.exec(text) ??
    SEPARATED_RATING.exec(text) ??
    BARE_RATING.exec(text) ??
    [];
  const reading = entryOf(name, rating);
  if ('fault' in reading) return reading;
  if (STRAY_NUMBER.test(name)) return { fault: 'numbers' };
  return SEVERAL_NAMES.test(name) || SPACED_NAMES.test(name) ? { fault: 'severalNames' } : reading;
}

function entryOf(text: string, ratingText = ''): Reading {
  const name = text.replace(/\s+/g, ' ').trim();
  if (!/[^\d\s\p{P}]/u.test(name)) return { fault: 'noName' };
  const who = /^@\S+$/.test(name) ? { account: name.slice(1) } : { name };
  if (NO_RATING.test(ratingText)) return { entry: who };
  const digits = ratingText.replace(/^(\d{1,2})[,.](\d{3})$/, '$1$2');
  const rating = /^-?\d+(\.\d+)?$/.test(digits) ? Math.round(Number(digits)) : Infinity;
  return Math.abs(rating) <= MAX_RATING ? { entry: { ...who, rating } } : { fault: 'badRating' };
}
