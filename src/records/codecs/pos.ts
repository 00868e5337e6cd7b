/** Move lists, such as `h8i9j10` or `1. h8 i9 2. j10`. */
import { Refusal } from '../../errors/refusal';
import { PASS } from '../../rules/point';
import { linesOf } from '../lines';
import { parseList } from '../move-text';
import type { Token } from '../move-tokens';
import { type Entry, entryOf, type ExportCodec, unreadable } from '../record';
import type { MoveLine } from './pos-line';
import { gamesIn } from './pos-syntax';

export const pos: ExportCodec = {
  signature: /(?<![a-z])[a-z]\d|pass|--|[ａ-ｚ][０-９]/i,
  extension: 'pos',
  mediaType: 'text/plain',
  *read(text) {
    for (const lines of gamesIn(linesOf(text))) yield lines && parseGame(lines);
  },
  write({ moves }) {
    const separator = moves.some(({ point }) => point === PASS) ? ' ' : '';
    return `${moves.map(({ point }) => point).join(separator)}\n`;
  },
};

/** Move numbers, colours, or a single move on every line show that the lines belong together. */
function isJoinedOnAGuess(lines: readonly MoveLine[]): boolean {
  if (lines.every(({ points }) => points.length <= 1)) return false;
  const isMark = ({ kind }: Token): boolean => kind === 'number' || kind === 'color';
  const lastMarked = lines.findLastIndex(({ tokens }) => tokens.some(isMark));
  const unmarked = lines.slice(Math.max(lastMarked, 0) + 1).flatMap(({ points }) => points);
  // The last pair of a numbered list may be wrapped away from its number.
  return unmarked.length > (lastMarked < 0 ? 0 : 2);
}

function parseGame(lines: readonly MoveLine[]): Entry {
  const tokens = lines.flatMap((line) => line.tokens);
  const entry = entryOf(() => {
    if (lines.some((line) => line.isOneColor))
      throw unreadable(
        'colors_listed_apart',
        "Each colour's moves are listed apart. Give them in the order of play.",
      );
    const list = parseList(tokens);
    const guesses = isJoinedOnAGuess(lines) ? (['lines_joined'] as const) : [];
    return { rules: null, size: null, ...list, warnings: [...list.warnings, ...guesses] };
  });
  return entry instanceof Refusal
    ? entry.reworded(`From line ${lines[0].number}. ${entry.message}`, {
        lineNumber: lines[0].number,
      })
    : entry;
}
