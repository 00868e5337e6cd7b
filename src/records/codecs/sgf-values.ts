/** The values of SGF's properties, which games and studies read alike. */
import { orRefusal, Refusal } from '../../errors/refusal';
import { PASS, type Point } from '../../rules/point';
import { MAX_MOVES } from '../../rules/rule-set';
import { excerpt, quote, unreadable } from '../record';

/** Gomoku is 4, but real files also say 1 (Go) and 5. */
const GAME_TYPES = ['1', '4', '5'];
const LARGEST_WITH_TT_PASS = 19;

/** Adds the line to a refusal that does not name one yet. */
export function onLine<Value>(lineNumber: number, read: () => Value): Value {
  const value = orRefusal(read);
  if (!(value instanceof Refusal)) return value;
  throw value.facts.lineNumber
    ? value
    : value.reworded(`Line ${lineNumber}. ${value.message}`, { lineNumber });
}

export function checkGameType(text: string): void {
  if (text.trim() !== '' && !GAME_TYPES.includes(text.trim()))
    throw unreadable('other_game', `GM ${quote(text)} is not Gomoku, which is GM[4].`);
}

export function parseSize(text: string): number {
  const match = /^(\d{1,3})(\s*[:x*]\s*\1)?$/.exec(text.trim());
  if (!match)
    throw unreadable('unsupported_size', `SZ ${quote(text)} is not the size of a square board.`, {
      text: excerpt(text),
    });
  return Number(match[1]);
}

/** The point may lie off the board. Null if the value is no move at all. */
export function parseMove(value: string, size: number): Point | typeof PASS | null {
  const letters = value.replace(/\s/g, '').toLowerCase();
  if (letters === '' || letters === PASS || (letters === 'tt' && size <= LARGEST_WITH_TT_PASS))
    return PASS;
  if (!/^[a-z]{2}$/.test(letters)) return null;
  return { row: letters.charCodeAt(1) - 96, col: letters.charCodeAt(0) - 96 };
}

/** A value such as `hh:ij` stands for every point of that rectangle, which are listed row by row. */
export function setupPoints(values: readonly string[]): string[] {
  const points: string[] = [];
  for (const value of values) {
    const [, from, to] =
      /^([a-z]{2}):([a-z]{2})$/.exec(value.replace(/\s/g, '').toLowerCase()) ?? [];
    if (from) {
      const columns = lettersBetween(from[0], to[0]);
      for (const row of lettersBetween(from[1], to[1]))
        points.push(...columns.map((column) => column + row));
    } else if (value.trim() !== '') {
      points.push(value);
    }
    if (points.length > MAX_MOVES)
      throw unreadable('too_long', 'It has more setup stones than any game has moves.', {
        limit: MAX_MOVES,
      });
  }
  return points;
}

function lettersBetween(one: string, other: string): string[] {
  const [first, last] = [one, other].sort();
  return [...'abcdefghijklmnopqrstuvwxyz'].filter((letter) => letter >= first && letter <= last);
}
