/** Users' text in a box of fixed width: it shrinks a little, then wraps, and never spills. */
import { escapeXml, printable } from './escape';
import { estimateWidth, wrap } from './wrap';
import { element } from './xml';

const LINE_HEIGHT = 1.4;
const SHRUNK = 0.75;
/** A line that is estimated to fill more of its box than this might not fit in a wide font. */
const SAFE_SHARE = 0.8;

export interface Label {
  readonly lines: readonly string[];
  readonly fontSize: number;
  readonly width: number;
  readonly height: number;
}

export function fitLabel(text: string, width: number, preferredFontSize: number): Label {
  const shown = printable(text);
  const fits = estimateWidth(shown) * preferredFontSize <= width;
  const fontSize = fits ? preferredFontSize : preferredFontSize * SHRUNK;
  const lines = wrap(shown, width / fontSize);
  return { lines, fontSize, width, height: lines.length * fontSize * LINE_HEIGHT };
}

/**
 * The text goes in a nested `svg`, which clips it, so it cannot overflow even if the width was
 * underestimated.
 */
export function drawLabel(
  { lines, fontSize, width, height }: Label,
  corner: { x: number; y: number },
  anchor: 'start' | 'middle' | 'end',
): string {
  const x = { start: 0, middle: width / 2, end: width }[anchor];
  const texts = lines.map((line, index) => {
    const length = estimateWidth(line) * fontSize;
    const pinned =
      length > width * SAFE_SHARE ? { textLength: length, lengthAdjust: 'spacingAndGlyphs' } : {};
    const y = fontSize * (index * LINE_HEIGHT + 1.05);
    return element('text', { x, y, ...pinned }, escapeXml(line));
  });
  const font = { 'font-size': fontSize, 'text-anchor': anchor };
  return element('svg', { ...corner, width, height, ...font }, ...texts);
}
