/** Piskvork's files, as in Gomocup's archive: `x,y,ms` a line, from 1, from the top left. */
import type { Game } from '../../game/game';
import { nameOf } from '../../game/names';
import { Refusal } from '../../errors/refusal';
import { COLORS } from '../../rules/color';
import { judgeRecord } from '../judge';
import { type Line, linesOf, sections } from '../lines';
import {
  entryOf,
  excerpt,
  type ExportCodec,
  type GameRecord,
  type Hints,
  quote,
  unreadable,
} from '../record';
import { parseRules, statedResultOf, titleOfRules } from '../metadata';

const HEADER =
  /^"?Pi[sš]kvorky\s+(\d{1,3})\s*[x×*]\s*(\d{1,3})(?!\d)[\s,;"]*(\d+\s*[:-]\s*\d+[\s,;"]*)?(-?\d+[\s,;"]*)?$/i;
const MOVE = /^"?(-?\d{1,4})"?\s*[,;\t]\s*"?(-?\d{1,4})"?\s*([,;\t]\s*"?(-?\d+)?"?\s*)?[,;]*$/;
const DAMAGED_MOVE = /^(\d\d?[,;\t][^,;\t]{0,12}|[^,;\t]{0,12}[,;\t]\d\d?)([,;\t]\d*)?$/;
const END_OF_NAMES = /^"?-1[",;\s]*$/;
const LEAGUE = /^"?(-?\d+)"?\s{0,99}[,;\t]\s{0,99}"?([a-z]\w*)/i;

const isHeader = ({ text }: Line): boolean => /^"?Pi[sš]kvorky\s+\d+\s*[x×*]/i.test(text);
const isMove = ({ text }: Line): boolean => text.length < 60 && MOVE.test(text);

/** A game without a header starts where moves follow the closing lines of the last. */
function startsGame(line: Line, before: readonly Line[]): boolean {
  if (isHeader(line)) return true;
  if (!isMove(line) || isMove(before[before.length - 1])) return false;
  return before.slice(-5).some(({ text }) => END_OF_NAMES.test(text));
}

/** People also keep the bare `x,y` lines. */
export const BARE_PSQ =
  /^[ \t"]{0,9}\d{1,2}[ "]{0,9}[,;\t][ "]{0,9}\d{1,2}([,;\t" ][\d,;\t" ]{0,30})?\r?$/m;

export const psq: ExportCodec = {
  signature: /Pi[sš]kvorky\s{1,9}\d{1,3}\s{0,9}[x×*]/i,
  extension: 'psq',
  mediaType: 'text/plain',
  *read(text, hints) {
    let isFirst = true;
    for (const lines of sections(linesOf(text), startsGame)) {
      // A lone pair of numbers after a game is trailing text.
      const isGame = isHeader(lines[0]) || lines.filter(isMove).length > (isFirst ? 0 : 1);
      yield isGame ? entryOf(() => parseGame(lines, hints)) : null;
      isFirst = false;
    }
  },
  write,
};

function parseGame(lines: readonly Line[], hints: Hints): GameRecord {
  const size = isHeader(lines[0]) ? parseSize(lines[0]) : null;
  const above = size === null ? lines[lines.findIndex(isMove) - 1] : undefined;
  // If a damaged first move were skipped as a title, every later move would get the wrong colour.
  if (above && DAMAGED_MOVE.test(above.text.normalize('NFKC'))) throw notAMove(above);
  const body = lines
    .slice(size === null ? lines.findIndex(isMove) : 1)
    .filter(({ text }) => !/^[,;\s]+$/.test(text));
  const moveCount = body.every(isMove) ? body.length : body.findIndex((line) => !isMove(line));
  const trailer = body.slice(moveCount);
  const endOfNames = trailer.findIndex(({ text }) => END_OF_NAMES.test(text));
  const names = endOfNames < 0 ? trailer : trailer.slice(0, endOfNames);
  if (trailer.some(isMove) || /^-?\d+\s*,(\s*$|\s*-?\d)/.test(trailer[0]?.text ?? ''))
    throw notAMove(trailer[0]);
  const [closing, outcome, league = ''] =
    trailer.map(({ text }) => LEAGUE.exec(text)).findLast(Boolean) ?? [];
  const record: GameRecord = {
    rules: parseRules(league),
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
  return outcome === '0' && isUndecided(record, hints)
    ? { ...record, result: 'draw', resultText: closing }
    : record;
}

/**
 * Version 0.1 of this server closed every export with 0. So a 0 is not held against a five or a
 * forbidden last stone, as a stated draw would be.
 */
function isUndecided(record: GameRecord, hints: Hints): boolean {
  const judged = judgeRecord(record, hints, {
    id: '',
    now: 0,
    source: 'psq',
    visibility: 'public',
  });
  return !(judged instanceof Refusal) && judged.game.result?.reason === 'unknown';
}

const notAMove = ({ number, text }: Line): Refusal =>
  unreadable('not_a_move', `Line ${number}: ${quote(text)} is not a move such as 8,8,0.`, {
    lineNumber: number,
    text: excerpt(text),
  });

function parseSize({ number, text }: Line): number {
  const [, width, height] = HEADER.exec(text.slice(0, 200)) ?? [];
  if (width === undefined)
    throw unreadable(
      'broken_syntax',
      `Line ${number}: ${quote(text)} is not a header such as "Piskvorky 15x15, 11:11, 0".`,
      { lineNumber: number, text: excerpt(text) },
    );
  if (width !== height)
    throw unreadable(
      'unsupported_size',
      `Line ${number}: the board is ${width}x${height}, and only square ones are played here.`,
      { lineNumber: number, text: `${width}x${height}` },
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
        { kind: 'has_pass', format: 'psq', moveNumber: number },
      );
    return `${col},${row},0`;
  });
  const names = COLORS.map((color) => {
    const name =
      nameOf(game, color)
        ?.replace(/[\p{Cc}\s]+/gu, ' ')
        .trim() || color;
    // A name must not read as a move, a header or a league.
    return /^(["\d,;-]|pi[sš]kvorky)/i.test(name) ? `(${name})` : name;
  });
  // 1 and 2 count the names above. The format has no digit for a game without a result.
  const outcome = { draw: 0, black: 1, white: 2, none: -1 }[statedResultOf(game) ?? 'none'];
  const closing = `${outcome},${titleOfRules(rules)}`;
  return [`Piskvorky ${size}x${size}, 11:11, 0`, ...moves, ...names, '-1', closing, ''].join(
    '\r\n',
  );
}
