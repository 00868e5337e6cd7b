import type { Refusal } from '../errors/refusal';
import { unreadable } from './record';

export interface Line {
  /** From 1, counting the blank lines too. */
  readonly number: number;
  readonly text: string;
}

/**
 * Limits on the text of one game, including any text around it. They also bound how long parsing
 * one game can block the server.
 */
export const MAX_GAME_LENGTH = 256 * 1024;
export const MAX_GAME_LINES = 20_000;

export const tooLong = (fromLine: number): Refusal =>
  unreadable('too_long', `From line ${fromLine}, the text is longer than any game.`, {
    lineNumber: fromLine,
  });

/** The lines that are not blank, trimmed, whichever way they end. */
export function* linesOf(text: Iterable<string>): Generator<Line> {
  let number = 0;
  let lastFilled = 0;
  let unfinished = '';
  let followsReturn = false;
  for (const chunk of text) {
    const pieces = (followsReturn ? chunk.replace(/^\n/, '') : chunk).split(/\r\n?|\n/);
    if (chunk !== '') followsReturn = chunk.endsWith('\r');
    pieces[0] = unfinished + pieces[0];
    unfinished = pieces.pop() ?? '';
    for (const piece of pieces) {
      number++;
      if (piece.trim() !== '') yield { number: (lastFilled = number), text: piece.trim() };
    }
    if (unfinished.length > MAX_GAME_LENGTH) throw tooLong(number + 1);
    if (number - lastFilled > MAX_GAME_LINES) throw tooLong(lastFilled + 1);
  }
  if (unfinished.trim() !== '') yield { number: number + 1, text: unfinished.trim() };
}

/**
 * Splits the lines into sections, starting a new one at each line that starts a game. The first
 * section may be only a title.
 */
export function* sections(
  lines: Iterable<Line>,
  startsGame: (line: Line, before: readonly Line[]) => boolean,
): Generator<Line[]> {
  let section: Line[] = [];
  let length = 0;
  for (const line of lines) {
    if (section.length > 0 && startsGame(line, section)) {
      yield section;
      [section, length] = [[], 0];
    }
    section.push(line);
    length += line.text.length;
    if (length > MAX_GAME_LENGTH || line.number - section[0].number > MAX_GAME_LINES)
      throw tooLong(section[0].number);
  }
  if (section.length > 0) yield section;
}

/** Starts a new line before each match, for files that have lost their line ends. */
export function* cutBefore(lines: Iterable<Line>, start: RegExp): Generator<Line> {
  const before = new RegExp(`(?=${start.source})`, start.flags);
  for (const { number, text } of lines)
    for (const piece of text.split(before)) yield { number, text: piece };
}
