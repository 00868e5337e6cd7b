/** The records of the Chinese computer-games championship, which plays Renju. */
import { colorAfter } from '../../rules/color';
import { STANDARD_SIZE } from '../../rules/rule-set';
import { cutBefore, linesOf, sections } from '../lines';
import { type Codec, type Entry, entryOf, type GameRecord, notAMove, unreadable } from '../record';
import { parseDate, parseResult } from '../metadata';

const START = /[[{] ?C5 ?[\]}]/i;
/** Some programs write the result without its brackets. */
const FIELD = /\s*\[([^\]]{0,500})\]|[\s;]*(\p{sc=Han}{1,8})(?=\s{0,9}(?:[[;；}]|[BW]\s?\())/uy;
const CLOSING_WORD = /^[\s;}[]{0,20}(\p{sc=Han}{1,8})[\];} ]{0,9}$/mu;
const FULL_DATE = /\d{4}\s?[-./年]\s?\d\d?\s?[-./月]\s?\d/;
const MOVE = /[\s;]*([BW])\s*\(\s*([A-Z])\s*,\s*(\d{1,2})\s*\)(\s*MARK\s*\[[^\]]{0,9}\])?/iy;
const ANY_MOVE = /[BW] ?[(（] ?[A-Z] ?[,，] ?\d/i;
const HEADER = new RegExp(`${START.source}\\s{0,9}[[;]`, 'i');

/** In Chinese, since a team may well be called "B" or "Black". */
const isResult = (field: string): boolean =>
  /[胜勝负負输輸]$|^[和平]/.test(field) && parseResult(field) !== null;
/** A year alone is no date here, since events have names such as "2025 CCGC". */
const isDate = (field: string): boolean => FULL_DATE.test(field) && parseDate(field) !== null;

export const c5: Codec = {
  signature: new RegExp(`${HEADER.source}|${ANY_MOVE.source}`, 'i'),
  *read(text) {
    for (const lines of sections(cutBefore(linesOf(text), START), (line) =>
      START.test(line.text),
    )) {
      const whole = lines.map((line) => line.text).join('\n');
      yield c5.signature.test(whole) ? parseGame(whole) : null;
    }
  },
};

/** Matches `pattern` again and again from `start`, and says where that stopped. */
function matchRun(
  pattern: RegExp,
  text: string,
  start: number,
): { matches: RegExpExecArray[]; end: number } {
  const matches: RegExpExecArray[] = [];
  let end = (pattern.lastIndex = start);
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match);
    end = pattern.lastIndex;
  }
  return { matches, end };
}

function parseGame(text: string): Entry {
  const start = START.exec(text);
  const header = matchRun(
    FIELD,
    text,
    start ? start.index + start[0].length : text.search(ANY_MOVE),
  );
  const facts = parseFields(header.matches.map(([, field, bare]) => (field ?? bare).trim()));
  return entryOf(() => {
    const { moves, warnings, closingResult } = parseBody(text.slice(header.end).normalize('NFKC'));
    const resultText = facts.resultText ?? closingResult;
    const result = resultText && isResult(resultText) ? parseResult(resultText) : null;
    const ending = { result, resultText, isResultAmongMoves: facts.resultText === undefined };
    return { ...facts, ...ending, rules: 'renju', size: STANDARD_SIZE, moves, warnings };
  }, facts.names);
}

/** Fields may be missing, so the result and the date are known by their look before their place. */
function parseFields(
  fields: readonly string[],
): Pick<GameRecord, 'names' | 'info' | 'resultText' | 'dateText'> {
  const firstOther = fields.findIndex((field) => isResult(field) || isDate(field));
  const teamCount = Math.min(2, firstOther < 0 ? fields.length : firstOther);
  const [black, white] = fields.slice(0, teamCount);
  const later = fields.slice(teamCount);
  const [resultByPlace, dateByPlace] = later.length >= 3 && !isDate(later[0]) ? later : [];
  const dateText = later.find(isDate) ?? (dateByPlace || undefined);
  return {
    names: { black, white },
    resultText: later.find(isResult) ?? (resultByPlace || undefined),
    dateText,
    info: {
      playedAt: parseDate(dateText ?? ''),
      event: later.findLast((field) => !isResult(field) && !isDate(field)),
    },
  };
}

function parseBody(
  body: string,
): Pick<GameRecord, 'moves' | 'warnings'> & { closingResult?: string } {
  const { matches, end } = matchRun(MOVE, body, /^\s*\}/.exec(body)?.[0].length ?? 0);
  const rest = body.slice(end).replace(/^[\s;]+/, '');
  const closing = CLOSING_WORD.exec(rest.slice(0, 40));
  const closingResult = closing?.index === 0 && isResult(closing[1]) ? closing[1] : undefined;
  const isBroken = !closingResult && /^[BW]\s*\(|^[^\n{}]{1,20}\}/i.test(rest);
  if (isBroken || ANY_MOVE.test(rest))
    throw notAMove(matches.length + 1, rest, 'is not a move such as B(H,8)');
  const moves = matches.map(([, letter, column, row], index) => {
    if (letter.toLowerCase() !== colorAfter(index)[0])
      throw unreadable(
        'wrong_color',
        `Move ${index + 1} is ${colorAfter(index)}'s, but is marked ${letter}.`,
        { moveNumber: index + 1, color: colorAfter(index) },
      );
    return `${column.toLowerCase()}${Number(row)}`;
  });
  const hasMarks = matches.some(({ 4: mark }) => mark !== undefined);
  return { moves, closingResult, warnings: hasMarks ? ['comments_dropped'] : [] };
}
