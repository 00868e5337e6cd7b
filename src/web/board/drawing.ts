/** The shapes of a board. One unit is the distance between two lines. */
import type { Forbidden, Zone } from '../api/types';
import { svg } from '../dom';
import { t, wordFor } from '../text/language';
import { type Cell, cellOf, letterOf, type Stone } from './scene';

const STONE_RADIUS = 0.46;

export const at = ({ row, col }: Cell): string => `translate(${col} ${row})`;

function shading(id: string, light: string, dark: string): SVGElement {
  return svg(
    'radialGradient',
    { id, cx: 0.35, cy: 0.3, r: 0.75 },
    svg('stop', { offset: 0, 'stop-color': light }),
    svg('stop', { offset: 1, 'stop-color': dark }),
  );
}

function starPoints(size: number): Cell[] {
  const edge = size >= 13 ? 4 : 3;
  const lines = size >= 9 ? [edge, size + 1 - edge] : [];
  const corners = lines.flatMap((row) => lines.map((col) => ({ row, col })));
  const middle = (size + 1) / 2;
  return size % 2 === 1 ? [...corners, { row: middle, col: middle }] : corners;
}

export function drawGrid(size: number): SVGElement {
  const lines = Array.from({ length: size }, (_, index) => index + 1);
  const grid = svg(
    'g',
    { class: 'grid', 'aria-hidden': 'true' },
    svg('defs', {}, shading('black', '#5c5c63', '#0d0d0f'), shading('white', '#fff', '#d6d3cb')),
    svg('path', { d: lines.map((line) => `M1 ${line}H${size}M${line} 1V${size}`).join('') }),
    svg('rect', { x: 1, y: 1, width: size - 1, height: size - 1 }),
    ...starPoints(size).map((cell) => svg('circle', { r: 0.09, transform: at(cell) })),
    ...lines.map((col) => svg('text', { x: col, y: size + 0.5, dy: '0.8em' }, letterOf(col))),
    ...lines.map((row) =>
      svg('text', { class: 'rank', x: 0.5, y: row, dy: '0.35em' }, `${size + 1 - row}`),
    ),
  );
  // A large board has small units, so the style sheet sizes its coordinates by the whole width.
  grid.style.setProperty('--width', `${size + 1}px`);
  return grid;
}

export function drawStone(
  { point, color, label }: Stone,
  size: number,
  kind = 'stone',
): SVGElement {
  return svg(
    'g',
    { class: `${kind} ${color}`, 'data-point': point, transform: at(cellOf(point, size)) },
    svg('circle', { class: 'shadow', r: STONE_RADIUS, cx: 0.03, cy: 0.05 }),
    svg('circle', { class: 'face', r: STONE_RADIUS }),
    label && svg('text', { y: 0.165 }, label),
  );
}

const RING_RADII = { last: 0.13, advice: 0.36, winning: 0.47, cursor: 0.52 };

export const drawRing = (kind: keyof typeof RING_RADII, cell: Cell): SVGElement =>
  svg('circle', { class: kind, r: RING_RADII[kind], transform: at(cell) });

export const drawForbidden = (forbidden: Forbidden): SVGElement =>
  svg(
    'g',
    { class: 'forbidden', 'data-point': forbidden.point, transform: at(forbidden) },
    svg('title', {}, wordFor(t.board.forbidden, forbidden.reason)),
    svg('circle', { r: 0.34 }),
    svg('path', { d: 'M-.18-.18L.18.18M-.18.18L.18-.18' }),
  );

/** Shades the part of the board where the stone may not go. */
export function drawZone(zone: Zone, size: number): SVGElement {
  const square = (side: number): string => {
    const corner = (size + 1 - side) / 2;
    return `M${corner} ${corner}h${side}v${side}h${-side}z`;
  };
  const d = 'inside' in zone ? square(size + 1) + square(zone.inside) : square(zone.outside);
  return svg('path', { class: 'zone', d });
}
