/** Move lists, such as `h8i9j10` or `1. h8 i9 2. j10`. */
import { Refusal } from '../../errors/refusal';
import { PASS } from '../../rules/point';
import { linesOf } from '../lines';
import { parseMoves } from '../move-text';
import { type Entry, entryOf, type ExportCodec, unreadable } from '../record';
import { parseResult } from '../metadata';
import { gamesIn, type MoveLine } from './pos-syntax';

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

function parseGame(lines: readonly MoveLine[]): Entry {
  const tokens = lines.flatMap((line) => line.tokens);
  const score = tokens.findLast(({ kind }) => kind === 'score');
  const entry = entryOf(() => {
    if (lines.some((line) => line.isOneColor))
      throw unreadable(
        'colors_listed_apart',
        "Each colour's moves are listed apart. Give them in the order of play.",
      );
    return {
      rules: null,
      size: null,
      moves: parseMoves(tokens),
      result: parseResult(score?.text ?? ''),
    };
  });
  return entry instanceof Refusal
    ? entry.reworded(`From line ${lines[0].number}. ${entry.message}`, {
        lineNumber: lines[0].number,
      })
    : entry;
}
