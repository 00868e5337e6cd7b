import { unreadable } from './record';

export interface Line {
  /** From 1, counting the blank lines too. */
  readonly number: number;
  readonly text: string;
}

/** The most characters of one line, and of one game's text. */
export const MAX_GAME_LENGTH = 16 * 1024 * 1024;
const MAX_GAME_LINES = 100_000;

/** The lines that are not blank, trimmed, whichever way they end. */
export function* linesOf(text: Iterable<string>): Generator<Line> {
  let number = 0;
  let unfinished = '';
  let followsReturn = false;
  for (const chunk of text) {
    const pieces = (followsReturn ? chunk.replace(/^\n/, '') : chunk).split(/\r\n?|\n/);
    followsReturn = chunk.endsWith('\r');
    pieces[0] = unfinished + pieces[0];
    unfinished = pieces.pop() ?? '';
    for (const piece of pieces) {
      number++;
      if (piece.trim() !== '') yield { number, text: piece.trim() };
    }
    if (unfinished.length > MAX_GAME_LENGTH)
      throw unreadable(`Line ${number + 1} is longer than any game.`);
  }
  if (unfinished.trim() !== '') yield { number: number + 1, text: unfinished.trim() };
}

/** Cuts the lines before each one that starts a game. The first part may be a title. */
export function* sections(
  lines: Iterable<Line>,
  startsGame: (line: Line, before: readonly Line[]) => boolean,
): Generator<Line[]> {
  let section: Line[] = [];
  for (const line of lines) {
    if (section.length > 0 && startsGame(line, section)) {
      yield section;
      section = [];
    }
    if (section.push(line) > MAX_GAME_LINES)
      throw unreadable(`From line ${section[0].number}, the text is longer than any game.`);
  }
  if (section.length > 0) yield section;
}
