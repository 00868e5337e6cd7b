/** Piskvork's files, as in Gomocup's archive: `x,y,ms` a line, from 1, from the top left. */
import type { Game } from '../../game/game';
import { Refusal } from '../../game/refusal';
import { COLORS } from '../../rules/color';
import { type Line, linesOf, sections } from '../lines';
import { entryOf, type ExportCodec, type GameRecord, quote, unreadable } from '../record';
import { nameOf, parseRules } from '../wording';

const HEADER = /^"?Piskvorky\s+(\d{1,3})\s*x\s*(\d{1,3})[\s,;"]*(\d+:\d+[\s,;"]*(\d+[\s,;"]*)?)?$/i;
const MOVE = /^"?(-?\d{1,4})"?\s*[,;\t]\s*"?(-?\d{1,4})"?\s*([,;\t]\s*"?(-?\d+)?"?\s*)?[,;]*$/;
const END_OF_NAMES = /^"?-1[",;\s]*$/;
const LEAGUE = /^"?-?\d+"?\s*[,;\t]\s*"?([a-z]\w*)/i;

const isHeader = ({ text }: Line): boolean => /^"?Piskvorky\s+\d/i.test(text);
const isMove = ({ text }: Line): boolean => text.length < 60 && MOVE.test(text);

/** People also keep the bare `x,y` lines. */
export const BARE_PSQ =
  /^[ \t"]{0,9}\d{1,2}[ "]{0,9}[,;\t][ "]{0,9}\d{1,2}([,;\t" ][\d,;\t" ]{0,30})?\r?$/m;

export const psq: ExportCodec = {
  signature: /Piskvorky\s{1,9}\d/i,
  extension: 'psq',
  mediaType: 'text/plain',
  *read(text) {
    for (const lines of sections(linesOf(text), isHeader)) {
      if (isHeader(lines[0]) || lines.some(isMove)) yield entryOf(() => parseGame(lines));
    }
  },
  write,
};

function parseGame(lines: readonly Line[]): GameRecord {
  const size = isHeader(lines[0]) ? parseSize(lines[0]) : null;
  const body = lines
    .slice(size === null ? lines.findIndex(isMove) : 1)
    .filter(({ text }) => !/^[,;\s]+$/.test(text));
  const moveCount = body.every(isMove) ? body.length : body.findIndex((line) => !isMove(line));
  const trailer = body.slice(moveCount);
  const endOfNames = trailer.findIndex(({ text }) => END_OF_NAMES.test(text));
  const names = endOfNames < 0 ? trailer : trailer.slice(0, endOfNames);
  if (names.some(isMove) || /^-?\d+\s*,(\s*$|\s*-?\d)/.test(trailer[0]?.text ?? '')) {
    throw unreadable(
      `Line ${trailer[0].number}: ${quote(trailer[0].text)} is not a move such as 8,8,0.`,
    );
  }
  return {
    rules: parseRules(trailer.map(({ text }) => LEAGUE.exec(text)?.[1]).findLast(Boolean) ?? ''),
    size,
    moves: body.slice(0, moveCount).map(({ text }) => {
      const [, col, row] = MOVE.exec(text) ?? [];
      return { row: Number(row), col: Number(col) };
    }),
    result: null,
    // The two names are not reliably Black's and then White's, so they get no colour.
    info:
      endOfNames === 2
        ? {
            note: `Played by ${names[0].text} and ${names[1].text}; the file does not say who had Black.`,
          }
        : {},
  };
}

function parseSize({ number, text }: Line): number {
  const [, width, height] = HEADER.exec(text.slice(0, 200)) ?? [];
  if (width === undefined)
    throw unreadable(
      `Line ${number}: ${quote(text)} is not a header such as "Piskvorky 15x15, 11:11, 0".`,
    );
  if (width !== height)
    throw unreadable(
      `Line ${number}: the board is ${width}x${height}, and only square ones are played here.`,
    );
  return Number(width);
}

function write(game: Game): string {
  const { size, rules } = game.settings;
  const moves = game.moves.map(({ number, row, col }) => {
    if (row === null)
      throw new Refusal(
        'unrepresentable',
        `Move ${number} is a pass, which psq cannot hold. Use sgf or json.`,
      );
    return `${col},${row},0`;
  });
  const names = COLORS.map((color) => {
    const name =
      nameOf(game, color)
        ?.replace(/[\p{Cc}\s]+/gu, ' ')
        .trim() || color;
    // A name must not read as a move, a header or a league.
    return /^(["\d,;-]|piskvorky)/i.test(name) ? `(${name})` : name;
  });
  const league = rules[0].toUpperCase() + rules.slice(1);
  return [`Piskvorky ${size}x${size}, 11:11, 0`, ...moves, ...names, '-1', `0,${league}`, ''].join(
    '\r\n',
  );
}
