/**
 * Pairs up a graph's vertices at the least cost, where costs are compared criterion by criterion.
 * The blossom algorithm takes one weight for each edge, so the criteria become the digits of that
 * weight: one unit of a criterion outweighs all that the later ones can add up to in any matching.
 */
import blossom from 'edmonds-blossom-fixed';

export interface Edge {
  readonly ends: readonly [number, number];
  /** Whole numbers from 0, the most important first. */
  readonly costs: readonly number[];
}

/** For each vertex, its partner. Null if the edges cannot pair them all. */
export function cheapestPerfectMatching(vertices: number, edges: readonly Edge[]): number[] | null {
  const units = unitsOf(vertices, edges);
  const totals = edges.map(({ costs }) =>
    costs.reduce((total, cost, criterion) => total + cost * units[criterion], 0),
  );
  const highest = totals.reduce((most, total) => Math.max(most, total), 0);
  const partners = blossom(
    edges.map(({ ends }, index) => [ends[0], ends[1], highest - totals[index]]),
    true,
  );
  return partners.length === vertices && !partners.includes(-1) ? partners : null;
}

/**
 * What one unit of each criterion weighs. A weight is exact only below 2^53, so the units are kept
 * as small as these edges allow.
 */
function unitsOf(vertices: number, edges: readonly Edge[]): number[] {
  const units = [1];
  for (let criterion = (edges.at(0)?.costs.length ?? 0) - 1; criterion > 0; criterion--)
    units.unshift(units[0] * (1 + largestTotal(vertices, edges, criterion)));
  return units;
}

/** A matching has at most one of the edges that start at a vertex, and at most one of those that end there. */
function largestTotal(vertices: number, edges: readonly Edge[], criterion: number): number {
  const bounds = [0, 1].map((end) => {
    const dearest = new Array<number>(vertices).fill(0);
    for (const { ends, costs } of edges)
      dearest[ends[end]] = Math.max(dearest[ends[end]], costs[criterion]);
    return dearest
      .sort((a, b) => b - a)
      .slice(0, vertices / 2)
      .reduce((total, cost) => total + cost, 0);
  });
  return Math.min(...bounds);
}
