/** Line breaking without a font: the viewer picks the font, so widths are estimates, in ems. */

const GRAPHEMES = new Intl.Segmenter('en', { granularity: 'grapheme' });

/** The first match gives a grapheme's width. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/^[ .,:;!'|()ijlftrI]/, 0.34],
  [/^[mwMW@%—…ЖШЩЮМжшщюм]/, 0.95],
  [/\p{Emoji_Presentation}|\ufe0f/u, 1.25],
  [/^[\p{sc=Hangul}\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60\u{20000}-\u{3ffff}]/u, 1],
  [/^\p{Lu}/u, 0.72],
  [/^[\u0020-\u052f]/, 0.57],
  [/^[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Thai}]/u, 0.58],
];
const OTHER_WIDTH = 1;

const graphemesOf = (text: string): string[] =>
  Array.from(GRAPHEMES.segment(text), ({ segment }) => segment);

const widthOf = (grapheme: string): number =>
  WIDTHS.find(([pattern]) => pattern.test(grapheme))?.[1] ?? OTHER_WIDTH;

export const estimateWidth = (text: string): number =>
  graphemesOf(text).reduce((sum, grapheme) => sum + widthOf(grapheme), 0);

/** Breaks at spaces, and inside a word only when the word is longer than a line. */
export function wrap(text: string, maxWidth: number): string[] {
  const lines: string[] = [];
  let line = '';
  let width = 0;
  for (const word of text.split(' ').filter(Boolean)) {
    const pieces = estimateWidth(word) > maxWidth ? graphemesOf(word) : [word];
    for (const [index, piece] of pieces.entries()) {
      const addition = index === 0 && line ? ` ${piece}` : piece;
      width += estimateWidth(addition);
      if (line && width > maxWidth) {
        lines.push(line);
        line = piece;
        width = estimateWidth(piece);
      } else {
        line += addition;
      }
    }
  }
  return line ? [...lines, line] : lines;
}
