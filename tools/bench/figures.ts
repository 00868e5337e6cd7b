/** Works out figures, judges them and lays them out. */
import type { Figure, Target } from './benchmark';

/** By nearest rank, so the result is always a value that was measured. */
export function percentile(values: readonly number[], percent: number): number {
  const rank = Math.max(1, Math.ceil((values.length * percent) / 100));
  return values.toSorted((a, b) => a - b)[rank - 1] ?? NaN;
}

/** The medians of the second and the last fifth of a series, to compare once it has settled. */
export const secondAndLastFifth = (series: readonly number[]): number[] =>
  [1, 4].map((fifth) =>
    percentile(series.slice((series.length * fifth) / 5, (series.length * (fifth + 1)) / 5), 50),
  );

export function meetsTarget({ value, target }: Figure): boolean {
  if (!target) return true;
  if ('atLeast' in target) return value >= target.atLeast;
  return 'under' in target ? value < target.under : value === target.exactly;
}

export function makeLine(figure: Figure): string {
  const { label, value, unit = '', target } = figure;
  const verdict = target
    ? `${makeTarget(target).padEnd(22)}${meetsTarget(figure) ? 'ok' : 'MISSED'}`
    : '';
  return `  ${label.padEnd(40)}${makeNumber(value).padStart(10)} ${unit.padEnd(11)}${verdict}`.trimEnd();
}

const makeNumber = (value: number): string =>
  value.toLocaleString('en-US', {
    maximumFractionDigits: Math.abs(value) < 2 ? 2 : Math.abs(value) < 100 ? 1 : 0,
  });

function makeTarget(target: Target): string {
  if ('atLeast' in target) return `target ${makeNumber(target.atLeast)} or more`;
  return 'under' in target
    ? `target under ${makeNumber(target.under)}`
    : `target ${makeNumber(target.exactly)}`;
}
