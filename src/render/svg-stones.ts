/**
 * Draws the stones and marks. Marks differ in shape as well as colour, and each has a `class` that
 * says what it is.
 */
import type { Color } from '../rules/color';
import type { Point } from '../rules/point';
import type { Picture } from './picture';
import { CELL, centreOf, flatPaint } from './svg-board';
import { type Attributes, element } from './xml';

const RADIUS = CELL * 0.455;
const RED = '#d0281c';
const GREEN = '#12a150';
const NUMBER_INK: Readonly<Record<Color, string>> = { black: '#fff', white: '#1c1c1c' };
const LAST_MOVE_INK: Readonly<Record<Color, string>> = { black: '#ff7a66', white: RED };

interface Stone extends Point {
  readonly color: Color;
  readonly number: number;
}

const shading = (color: Color, light: string, body: string, rim: string): string =>
  element(
    'radialGradient',
    { id: `${color}-stone`, cx: 0.36, cy: 0.3, r: 0.75 },
    element('stop', { offset: 0, 'stop-color': light }),
    element('stop', { offset: 0.5, 'stop-color': body }),
    element('stop', { offset: 1, 'stop-color': rim }),
  );

export const STONE_GRADIENTS =
  shading('black', '#666a70', '#212326', '#050506') +
  shading('white', '#fff', '#f3f2ee', '#bfbdb6');

export const FLAT_STONES =
  flatPaint('black-stone', '#212326') + flatPaint('white-stone', '#faf9f6');

export const stoneFill = (color: Color): string => `url(#${color}-stone)`;

export interface StoneStyle {
  readonly numbers: boolean;
  /** Which stones carry the mark of the last move. An animation needs the other two. */
  readonly marked?: 'last' | 'all' | 'none';
}

export function drawStones(picture: Picture, { numbers, marked = 'last' }: StoneStyle): string {
  const stones = picture.moves.flatMap(({ color, row, col }, index): Stone[] =>
    row === null || col === null ? [] : [{ color, row, col, number: index + 1 }],
  );
  const last = stones.filter(({ number }) => number === picture.moves.length);
  const markedStones = { last, all: stones, none: [] }[marked];
  const shadows = stones.map((stone) => circleAt(stone, { r: RADIUS }));
  return [
    element('g', { 'fill-opacity': 0.25, transform: 'translate(1.2 2)' }, ...shadows),
    ...stones.map(drawStone),
    ...picture.winningStones.map(drawWinningRing),
    ...picture.forbidden.map(drawForbidden),
    ...picture.offers.map(drawOffer),
    ...markedStones.map((stone) => drawLastMove(stone, numbers)),
    ...(numbers ? [drawNumbers(stones)] : []),
  ].join('\n');
}

function circleAt(point: Point, attributes: Attributes): string {
  const { x, y } = centreOf(point);
  return element('circle', { cx: x, cy: y, ...attributes });
}

function drawStone(stone: Stone): string {
  return circleAt(stone, { r: RADIUS, class: stone.color, fill: stoneFill(stone.color) });
}

/**
 * Each winning stone gets its own ring instead of a line through them all, so crossing lines need
 * no special handling.
 */
function drawWinningRing(point: Point): string {
  const ring = { r: RADIUS, fill: 'none', stroke: GREEN, 'stroke-width': 3.6 };
  return circleAt(point, { class: 'winning', ...ring });
}

function drawForbidden(point: Point): string {
  const { x, y } = centreOf(point);
  const d = `M${x - 7} ${y - 7}l14 14m0 -14l-14 14`;
  const pen = { stroke: RED, 'stroke-width': 3.5, 'stroke-linecap': 'round' };
  return element('path', { class: 'forbidden', d, ...pen });
}

/** An offered fifth move is drawn as a translucent black stone. */
function drawOffer(point: Point): string {
  const outline = { stroke: '#111', 'stroke-width': 2, 'stroke-dasharray': '5 3.35' };
  return circleAt(point, { class: 'offer', r: 16, 'fill-opacity': 0.3, ...outline });
}

/** Marks the last move with a dot, or with a ring if the stone shows its move number. */
function drawLastMove(stone: Stone, numbers: boolean): string {
  const ink = LAST_MOVE_INK[stone.color];
  const shape = numbers
    ? { r: RADIUS - 3, fill: 'none', stroke: ink, 'stroke-width': 2.6 }
    : { r: 5.5, fill: ink };
  return circleAt(stone, { class: 'last', ...shape });
}

function drawNumbers(stones: readonly Stone[]): string {
  const texts = stones.map((stone) => {
    const { x, y } = centreOf(stone);
    const fontSize = Math.min(16, 38 / String(stone.number).length);
    const font = { 'font-size': fontSize, fill: NUMBER_INK[stone.color] };
    return element('text', { x, y: y + fontSize * 0.36, ...font }, String(stone.number));
  });
  return element('g', { class: 'numbers', 'text-anchor': 'middle', 'font-weight': 600 }, ...texts);
}
