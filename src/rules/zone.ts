import type { Point } from './point';

/** The central n x n square of the board, or everything but it. */
export type Zone = { readonly inside: number } | { readonly outside: number };

export function isInZone({ row, col }: Point, zone: Zone, size: number): boolean {
  const centre = (size + 1) / 2;
  const side = 2 * Math.max(Math.abs(row - centre), Math.abs(col - centre)) + 1;
  return 'inside' in zone ? side <= zone.inside : side > zone.outside;
}

export function describeZone(zone: Zone): string {
  if ('outside' in zone) return `outside the central ${zone.outside}x${zone.outside} square`;
  if (zone.inside === 1) return 'on the centre point';
  return `inside the central ${zone.inside}x${zone.inside} square`;
}
