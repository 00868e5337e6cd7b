/** The empty board: wood, grid, star points and coordinates, with its top left corner at 0, 0. */
import { columnLetter, type Point } from '../rules/point';
import { element } from './xml';

export const CELL = 40;
/** From the edge of the wood to the outer line: room for a stone and a coordinate. */
const MARGIN = 48;
const COORDINATE_INSET = 15;
const INK = '#4a3214';

export const boardSide = (size: number): number => (size - 1) * CELL + 2 * MARGIN;

const offsetOf = (line: number): number => MARGIN + (line - 1) * CELL;

export const centreOf = ({ row, col }: Point): { x: number; y: number } => ({
  x: offsetOf(col),
  y: offsetOf(row),
});

/** One colour that can stand in for the gradient with this id. */
export const flatPaint = (id: string, colour: string): string =>
  element('linearGradient', { id }, element('stop', { 'stop-color': colour }));

export const WOOD_GRADIENT = element(
  'linearGradient',
  { id: 'wood', x2: 1, y2: 1 },
  element('stop', { offset: 0, 'stop-color': '#f0cd8a' }),
  element('stop', { offset: 0.55, 'stop-color': '#e5b96d' }),
  element('stop', { offset: 1, 'stop-color': '#d9a758' }),
);

export const FLAT_WOOD = flatPaint('wood', '#e5b96d');

export function drawBoard(size: number, hasGrain: boolean): string {
  const side = boardSide(size);
  const lines = Array.from({ length: size }, (_, index) => index + 1);
  const stars = starPoints(size)
    .map(centreOf)
    .map(({ x, y }) => element('circle', { cx: x, cy: y, r: 4 }));
  return [
    element('rect', { width: side, height: side, rx: 8, fill: 'url(#wood)' }),
    hasGrain ? drawGrain(side) : '',
    drawGrid(lines),
    element('g', { class: 'stars', fill: INK }, ...stars),
    drawCoordinates(lines),
  ].join('\n');
}

/**
 * Returns the star points: five on a 15x15 board and nine on a 19x19 one. A board of even size has
 * no centre point to mark.
 */
function starPoints(size: number): Point[] {
  const near = size >= 13 ? 4 : 3;
  const centre = (size + 1) / 2;
  const hasCentre = size % 2 === 1;
  const lines = size >= 8 ? [near, size + 1 - near] : [];
  if (hasCentre && size >= 19) lines.push(centre);
  const points = lines.flatMap((row) => lines.map((col) => ({ row, col })));
  return hasCentre && size < 19 ? [...points, { row: centre, col: centre }] : points;
}

/**
 * The wood grain is drawn as curves, because many viewers ignore SVG filters. Sine waves make it
 * look irregular while keeping the output the same every time.
 */
function drawGrain(side: number): string {
  const grain: string[] = [];
  for (let x = 12; x < side - 12; x += 9 + 6 * Math.sin(x * 1.7)) {
    const start = Math.round(x);
    const sway = Math.round(7 * Math.sin(x / 60) + 2 * Math.sin(x));
    const d = `M${start} 0q${sway} ${side / 4} 0 ${side / 2}t0 ${side / 2}`;
    grain.push(element('path', { d, 'stroke-width': 1.6 + 1.3 * Math.sin(x * 2.3) }));
  }
  return element('g', { fill: 'none', stroke: '#9c6420', 'stroke-opacity': 0.08 }, ...grain);
}

function drawGrid(lines: readonly number[]): string {
  const span = (lines.length - 1) * CELL;
  const inner = lines.slice(1, -1).map(offsetOf);
  return element(
    'g',
    { fill: 'none', stroke: INK },
    element('path', {
      d: inner.map((at) => `M${MARGIN} ${at}h${span}M${at} ${MARGIN}v${span}`).join(''),
    }),
    element('rect', { x: MARGIN, y: MARGIN, width: span, height: span, 'stroke-width': 2 }),
  );
}

function drawCoordinates(lines: readonly number[]): string {
  const size = lines.length;
  const toBaseline = 4.5;
  const labels = [COORDINATE_INSET, boardSide(size) - COORDINATE_INSET].flatMap((edge) =>
    lines.flatMap((line) => [
      element('text', { x: offsetOf(line), y: edge + toBaseline }, columnLetter(line)),
      element('text', { x: edge, y: offsetOf(line) + toBaseline }, String(size + 1 - line)),
    ]),
  );
  const font = { 'font-size': 13, 'text-anchor': 'middle' };
  return element('g', { class: 'coordinates', fill: INK, ...font }, ...labels);
}
