/**
 * Simultaneous perturbation (SPSA): two players get every value moved in opposite directions, chosen
 * at random, and all the values then move a little towards the winner's.
 */
import type { Random } from '../../src/engine/random';

export interface Range {
  /** How far each player's value is from the current one. It should be worth a few Elo points. */
  readonly step: number;
  readonly least?: number;
}

type Values<Name extends string> = Record<Name, number>;

/** The share of a step that a value moves for each game won or lost. */
const RATE = 0.01;

export function tune<Name extends string>(
  start: Values<Name>,
  ranges: Record<Name, Range>,
  trials: number,
  random: Random,
  /** Gives the first player's wins less its losses. */
  play: (first: Values<Name>, second: Values<Name>) => number,
): Values<Name> {
  const names = Object.keys(ranges) as Name[];
  const each = (valueOf: (name: Name) => number): Values<Name> =>
    Object.fromEntries(names.map((name) => [name, valueOf(name)])) as Values<Name>;
  const allowed = (name: Name, value: number): number =>
    Math.max(ranges[name].least ?? -Infinity, value);

  const path = [start];
  for (let trial = 0; trial < trials; trial++) {
    const steps = each((name) => (random() < 0.5 ? 1 : -1) * ranges[name].step);
    const moved = (name: Name, share: number): number =>
      allowed(name, path[trial][name] + share * steps[name]);
    // The search needs integers. Rounding at random keeps their mean true.
    const player = (sign: number): Values<Name> =>
      each((name) => Math.floor(moved(name, sign) + random()));
    const lead = play(player(1), player(-1));
    path.push(each((name) => moved(name, RATE * lead)));
  }
  // The values keep wandering around the best ones, so their mean is better than their end.
  const settled = path.slice(path.length >> 1);
  return each((name) =>
    Math.round(settled.reduce((sum, values) => sum + values[name], 0) / settled.length),
  );
}
