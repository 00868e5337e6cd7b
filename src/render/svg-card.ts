/** What the board's picture and the review's chart share: a rounded card with the players on it. */
import { type Color, COLOR_TITLES } from '../rules/color';
import { escapeXml, printable } from './escape';
import type { Picture } from './picture';
import { type Attributes, element } from './xml';

export const CARD_INK = '#4d4130';
export const CARD_FILL = '#f8f3e8';
const FONT = "'Helvetica Neue', Arial, 'Noto Sans', sans-serif";

export const shownName = ({ names }: Pick<Picture, 'names'>, color: Color): string =>
  names[color]?.trim() || COLOR_TITLES[color];

export const drawTitle = (text: string): string => element('title', {}, escapeXml(printable(text)));

export const drawCard = (width: number, height: number): string =>
  element('rect', { width, height, rx: 14, fill: CARD_FILL });

/** The whole file. `zoom` scales the size that it asks to be shown at. */
export function makeDocument(
  { width, height, zoom = 1 }: { width: number; height: number; zoom?: number },
  content: readonly string[],
  inherited: Attributes = {},
): string {
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    width: Math.round(width * zoom),
    height: Math.round(height * zoom),
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    'font-family': FONT,
    ...inherited,
  };
  return `${element('svg', root, `\n${content.join('\n')}\n`)}\n`;
}
