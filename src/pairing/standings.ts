/** Ranks a field by points, and then splits each group that is still tied by the next tie-break. */
import type { RoundResults, System } from './results';
import { type Scorecard, scorecardsOf } from './scorecards';
import { type Field, type TieBreak, tieBreakValues } from './tie-breaks';

export interface Standing extends Scorecard {
  readonly rank: number;
  readonly tieBreaks: Readonly<Partial<Record<TieBreak, number>>>;
}

type Row = Omit<Standing, 'rank'>;

/** Best first. `entrants` are in the order of their seeds, which those who share a rank keep. */
export function standingsOf(
  system: System,
  tieBreaks: readonly TieBreak[],
  entrants: readonly string[],
  rounds: readonly RoundResults[],
): Standing[] {
  const rows = scorecardsOf(system, entrants, rounds).map((card) => ({ ...card, tieBreaks: {} }));
  const pointsOf = new Map(rows.map(({ entrant, points }) => [entrant, points]));
  let groups = groupsByValue<Row>(rows, ({ points }) => points);
  for (const name of tieBreaks)
    groups = groups.flatMap((tied) => splitBy(name, tied, { system, pointsOf }));

  const standings: Standing[] = [];
  for (const tied of groups) {
    const rank = standings.length + 1;
    standings.push(...tied.map((row) => ({ rank, ...row })));
  }
  return standings;
}

function splitBy(name: TieBreak, tied: readonly Row[], field: Field): Row[][] {
  const values = tieBreakValues(name, tied, field);
  const rows = tied.map((row, index) => ({
    ...row,
    tieBreaks: { ...row.tieBreaks, [name]: values[index] },
  }));
  return groupsByValue(rows, (_, index) => values[index]);
}

/** The highest value first. Within a group the items keep their order. */
export function groupsByValue<Item>(
  items: readonly Item[],
  valueOf: (item: Item, index: number) => number,
): Item[][] {
  const values = items.map(valueOf);
  return [...new Set(values)]
    .sort((a, b) => b - a)
    .map((value) => items.filter((_, index) => values[index] === value));
}
