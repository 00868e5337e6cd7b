/** The records of the Chinese computer-games championship, which plays Renju. */
import { colorAfter } from '../../rules/color';
import { STANDARD_SIZE } from '../../rules/rule-set';
import { cutBefore, linesOf, sections } from '../lines';
import { type Codec, entryOf, type GameRecord, notAMove, unreadable } from '../record';
import { parseDate, parseResult } from '../metadata';

const START = /[[{] ?C5 ?[\]}]/i;
const FIELD = /\s*\[([^\]]{0,500})\]/y;
const MOVE = /[\s;]*([BW])\s*\(\s*([A-Z])\s*,\s*(\d{1,2})\s*\)(\s*MARK\s*\[[^\]]{0,9}\])?/iy;
const ANY_MOVE = /[BW] ?[(（] ?[A-Z] ?[,，] ?\d/i;
const HEADER = new RegExp(`${START.source}\\s{0,9}[[;]`, 'i');

/** In Chinese, since a team may well be called "B" or "Black". */
const isResult = (field: string): boolean =>
  /[胜勝]$|^[和平]/.test(field) && parseResult(field) !== null;

export const c5: Codec = {
  signature: new RegExp(`${HEADER.source}|${ANY_MOVE.source}`, 'i'),
  *read(text) {
    for (const lines of sections(cutBefore(linesOf(text), START), (line) =>
      START.test(line.text),
    )) {
      const whole = lines.map((line) => line.text).join('\n');
      yield c5.signature.test(whole) ? entryOf(() => parseGame(whole)) : null;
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

function parseGame(text: string): GameRecord {
  const start = START.exec(text);
  const header = matchRun(
    FIELD,
    text,
    start ? start.index + start[0].length : text.search(ANY_MOVE),
  );
  const body = text.slice(header.end).normalize('NFKC');
  const { matches, end } = matchRun(MOVE, body, /^\s*\}/.exec(body)?.[0].length ?? 0);
  const rest = body.slice(end).replace(/^[\s;]+/, '');
  if (/^[BW]\s*\(|^[^\n{}]{1,20}\}/i.test(rest) || ANY_MOVE.test(rest)) {
    throw notAMove(matches.length + 1, rest, 'is not a move such as B(H,8)');
  }
  const moves = matches.map(([, letter, column, row], index) => {
    if (letter.toLowerCase() !== colorAfter(index)[0])
      throw unreadable(
        'wrong_color',
        `Move ${index + 1} is ${colorAfter(index)}'s, but is marked ${letter}.`,
        { moveNumber: index + 1, color: colorAfter(index) },
      );
    return `${column.toLowerCase()}${Number(row)}`;
  });

  // Fields may be missing, so the result and the date are known by their look.
  const fields = header.matches.map(([, field]) => field.trim());
  const firstOther = fields.findIndex((field) => isResult(field) || parseDate(field));
  const teamCount = Math.min(2, firstOther < 0 ? fields.length : firstOther);
  const [black, white] = fields.slice(0, teamCount);
  const later = fields.slice(teamCount);
  return {
    rules: 'renju',
    size: STANDARD_SIZE,
    moves,
    result: parseResult(later.find(isResult) ?? ''),
    names: { black, white },
    info: {
      playedAt: later.map(parseDate).find(Boolean),
      event: later.findLast((field) => !isResult(field) && !parseDate(field)),
    },
  };
}
