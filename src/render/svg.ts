/**
 * A card with the players above the board and the caption below it. It uses presentation attributes
 * only, because a strict content security policy would drop any style.
 */
import { COLORS, type Color } from '../rules/color';
import type { Point } from '../rules/point';
import type { Picture } from './picture';
import { boardSide, CELL, centreOf, drawBoard, FLAT_WOOD, WOOD_GRADIENT } from './svg-board';
import { CARD_INK, drawCard, drawTitle, makeDocument, shownName } from './svg-card';
import { drawLabel, fitLabel } from './svg-label';
import { drawStones, FLAT_STONES, STONE_GRADIENTS, stoneFill, type StoneStyle } from './svg-stones';
import { element } from './xml';

/** Every size of board is scaled to one side, so that the text around it keeps its proportions. */
const BOARD_SIDE = 656;
const MIN_ZOOM = 0.75;
const PADDING = 16;
const WIDTH = BOARD_SIDE + 2 * PADDING;
const BADGE_RADIUS = 12;
const NAME_INDENT = 2 * BADGE_RADIUS + 10;
const NAME_WIDTH = BOARD_SIDE / 2 - NAME_INDENT - PADDING;

/** A rectangle in whole pixels of the image. `right` and `bottom` are just outside it. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Style extends StoneStyle {
  /** For a small file of pixels: no gradients, no wood grain, and no larger image for a large board. */
  readonly compact?: boolean;
}

/** A large board asks for a larger image, or its numbers would be too small to read. */
const zoomOf = (size: number, { compact }: Style): number =>
  Math.max(Math.min(boardSide(size) / BOARD_SIDE, compact ? 1 : Infinity), MIN_ZOOM);

const topOfBoard = (players: { height: number }): number =>
  PADDING + players.height + PADDING * 0.75;

export function makeSvg(picture: Picture, style: Style): string {
  const players = drawPlayers(picture);
  const boardTop = topOfBoard(players);
  const caption = fitLabel(picture.caption, BOARD_SIDE, 18);
  const captionTop = boardTop + BOARD_SIDE + PADDING * 0.75;
  const height = Math.ceil(captionTop + caption.height + PADDING * 0.75);
  const side = boardSide(picture.size);
  const boardBox = { x: PADDING, y: boardTop, width: BOARD_SIDE, height: BOARD_SIDE };

  const content = [
    drawTitle(titleOf(picture)),
    element('defs', {}, style.compact ? FLAT_WOOD + FLAT_STONES : WOOD_GRADIENT + STONE_GRADIENTS),
    drawCard(WIDTH, height),
    element('g', { fill: '#2b2216', 'font-weight': 600 }, players.markup),
    element(
      'svg',
      { ...boardBox, viewBox: `0 0 ${side} ${side}` },
      drawBoard(picture.size, !style.compact),
      drawStones(picture, style),
    ),
    element('g', { fill: CARD_INK }, drawLabel(caption, { x: PADDING, y: captionTop }, 'middle')),
  ];
  return makeDocument({ width: WIDTH, height, zoom: zoomOf(picture.size, style) }, content);
}

/** Gives the function that finds the square round a point. Neighbouring squares touch and never overlap. */
export function cellFinder(picture: Picture, style: Style): (point: Point) => Box {
  const boardTop = topOfBoard(drawPlayers(picture));
  const scale = BOARD_SIDE / boardSide(picture.size);
  const toPixels = (edge: number, onBoard: number): number =>
    Math.round((edge + onBoard * scale) * zoomOf(picture.size, style));
  return (point) => {
    // The square is moved one unit down and right, where the stone's shadow falls.
    const { x, y } = centreOf(point);
    const [before, after] = [1 - CELL / 2, 1 + CELL / 2];
    return {
      left: toPixels(PADDING, x + before),
      top: toPixels(boardTop, y + before),
      right: toPixels(PADDING, x + after),
      bottom: toPixels(boardTop, y + after),
    };
  };
}

function titleOf(picture: Picture): string {
  const players = COLORS.map((color) => shownName(picture, color)).join(' vs ');
  return `${players}, ${picture.size}x${picture.size}. ${picture.caption}`.trimEnd();
}

/** Black on the left and White on the right, each in its own half, as tall as the longer name. */
function drawPlayers(picture: Picture): { markup: string; height: number } {
  const [black, white] = COLORS.map((color) => fitLabel(shownName(picture, color), NAME_WIDTH, 19));
  const height = Math.max(black.height, white.height, 2 * BADGE_RADIUS);
  const middle = PADDING + height / 2;
  const right = WIDTH - PADDING;
  const badge = (color: Color, cx: number): string =>
    element('circle', {
      cx,
      cy: middle,
      r: BADGE_RADIUS,
      fill: stoneFill(color),
      stroke: '#000',
      'stroke-opacity': 0.35,
    });
  const markup = [
    badge('black', PADDING + BADGE_RADIUS),
    drawLabel(black, { x: PADDING + NAME_INDENT, y: middle - black.height / 2 }, 'start'),
    badge('white', right - BADGE_RADIUS),
    drawLabel(white, { x: right - NAME_INDENT - NAME_WIDTH, y: middle - white.height / 2 }, 'end'),
  ].join('');
  return { markup, height };
}
