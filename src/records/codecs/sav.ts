/** Yixin's saved games: the height, the width and the number of moves, then `row col` from 0. */
import { type Line, linesOf, sections } from '../lines';
import { type Codec, entryOf, excerpt, type GameRecord, quote, unreadable } from '../record';

const HEADER_LINES = 3;
const MOVE = /^(-?\d{1,3})\s+(-?\d{1,3})$/;
const LINE_END = String.raw`[ \t]{0,9}[\r\n]\s{0,20}`;

const isNumber = ({ text }: Line): boolean => /^\d{1,4}$/.test(text);
const isMove = ({ text }: Line): boolean => MOVE.test(text);

function startsGame(line: Line, before: readonly Line[]): boolean {
  const last = before[before.length - 1];
  const followsEmptyGame = before.length === HEADER_LINES && last.text === '0';
  return isNumber(line) && (!isNumber(last) || followsEmptyGame);
}

export const sav: Codec = {
  signature: new RegExp(
    String.raw`(?<!\S)(\d\d?${LINE_END}){2}(\d{1,4}${LINE_END}\d\d?[ \t]{1,9}\d\d?|0)[ \t]{0,9}$`,
    'm',
  ),
  *read(text) {
    for (const lines of sections(linesOf(text), startsGame)) {
      const firstOther = lines.findIndex((line) => !isNumber(line));
      const numbers = firstOther < 0 ? lines.length : firstOther;
      // A number above the header is a title, and a lone one after a game is trailing text.
      const isGame = numbers >= HEADER_LINES || lines.filter(isMove).length > 1;
      yield isGame
        ? entryOf(() => parseGame(lines.slice(Math.max(0, numbers - HEADER_LINES))))
        : null;
    }
  },
};

function parseGame(lines: readonly Line[]): GameRecord {
  const header = lines.slice(0, HEADER_LINES);
  const lineNumber = header[0].number;
  if (!header.every(isNumber))
    throw unreadable(
      'broken_syntax',
      `Line ${lineNumber}: a game starts with its height, its width and its number of moves, each on a line.`,
      { lineNumber },
    );
  const [height, width, count] = header.map(({ text }) => Number(text));
  if (height !== width)
    throw unreadable(
      'unsupported_size',
      `Line ${lineNumber}: the board is ${width}x${height}, and only square ones are played here.`,
      { lineNumber, text: `${width}x${height}` },
    );
  const body = lines.slice(HEADER_LINES);
  const moves = body.slice(0, Math.max(count, body.findLastIndex(isMove) + 1)).map(parseMove);
  if (moves.length !== count)
    throw unreadable(
      moves.length < count ? 'cut_off' : 'contradicts_itself',
      `Line ${header[2].number} promises ${count} moves, but ${moves.length} follow.`,
      { lineNumber: header[2].number },
    );
  return { rules: null, size: width, moves, result: null };
}

function parseMove({ number, text }: Line): GameRecord['moves'][number] {
  const [, row, col] = MOVE.exec(text) ?? [];
  if (row === undefined)
    throw unreadable('not_a_move', `Line ${number}: ${quote(text)} is not a move such as 7 7.`, {
      lineNumber: number,
      text: excerpt(text),
    });
  return { row: Number(row) + 1, col: Number(col) + 1 };
}
