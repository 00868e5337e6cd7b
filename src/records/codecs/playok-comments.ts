/** Removes PGN's comments, annotation glyphs and variations from the moves of PlayOK's text. */
import { isScore, tokenize } from '../move-tokens';
import { excerpt, quote, unreadable, type Warning } from '../record';

/** `2...` repeats the number of a pair after a comment. The score marks the end of the game. */
const MARKUP =
  /(\{[^}]*\}?|;.*|\$\d+)|([()])|(?<![a-z\d])(\d{1,4}\.{3})|1-0|0-1|1\/2-1\/2|½-½|\*/gi;

/** People also put semicolons between moves, so one starts a comment only in a line with other text. */
const withoutSeparators = (line: string): string =>
  line.includes(';') &&
  tokenize(line).every((token) => isScore(token) || /move|number|color/.test(token.kind))
    ? line.replaceAll(';', ' ')
    : line;

export function withoutComments(lines: readonly string[]): { text: string; warnings: Warning[] } {
  const whole = lines.map(withoutSeparators).join('\n');
  const warnings = new Set<Warning>();
  let text = '';
  let copiedTo = 0;
  let depth = 0;
  for (const { 0: mark, 1: comment, 2: bracket, 3: repeated, index } of whole.matchAll(MARKUP)) {
    const end = index + mark.length;
    if (mark.startsWith('{') && !mark.endsWith('}')) throw notClosed(mark);
    if (comment) warnings.add('comments_dropped');
    if (depth > 0) {
      if (bracket) depth += bracket === '(' ? 1 : -1;
      if (depth > 0) continue;
      const hasMoves = /[a-z]\d/i.test(whole.slice(copiedTo, end));
      warnings.add(hasMoves ? 'variations_dropped' : 'comments_dropped');
      copiedTo = end;
    } else if (comment || repeated || bracket === '(') {
      text += `${whole.slice(copiedTo, index)} `;
      if (bracket) depth = 1;
      copiedTo = bracket ? index : end;
    } else if (!bracket) {
      // Text after the score is no part of the game, so its brackets need not be closed.
      const rest = whole.slice(end).replace(/\{[^{}]*\}|;.*/g, ' ');
      if (/^\s*\{|^[ \t]*;/.test(whole.slice(end))) warnings.add('comments_dropped');
      return { text: text + whole.slice(copiedTo, end) + rest, warnings: [...warnings] };
    }
  }
  if (depth > 0) throw notClosed(whole.slice(copiedTo));
  return { text: text + whole.slice(copiedTo), warnings: [...warnings] };
}

const notClosed = (text: string): Error =>
  unreadable('broken_syntax', `The bracket that opens ${quote(text)} is never closed.`, {
    text: excerpt(text),
  });
