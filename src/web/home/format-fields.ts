/** The fields for rules, opening, board size and clock, which a game and a tournament both have. */
import type { Catalogue } from '../api/types';
import type { Child } from '../dom';
import { field, input, type Option, row, select } from '../fields';
import { describeClock } from '../text/describe';
import { t, wordFor } from '../text/language';
import { type Choices, CLOCKS, type Keys, scopeOf } from './choices';

interface Chooser {
  readonly choices: Choices;
  readonly set: (change: Partial<Choices>) => void;
  /** For a choice that changes which other fields there are. */
  readonly reshape: (change: Partial<Choices>) => void;
}

export const formatFields = (catalogue: Catalogue, chooser: Chooser): Child[] => [
  ruleFields(catalogue, chooser),
  sizeAndClockFields(catalogue, chooser),
  scopeOf(chooser.choices, catalogue).clock === 'own' &&
    row(
      numberField(chooser, 'minutes', t.home.minutes, 'any'),
      numberField(chooser, 'increment', t.home.increment),
      numberField(chooser, 'moveLimit', t.home.moveLimit),
    ),
];

function ruleFields(catalogue: Catalogue, { choices, reshape }: Chooser): HTMLElement {
  const { rules, opening, openings } = scopeOf(choices, catalogue);
  const ruleOptions = catalogue.rules.map(({ name }) => [name, wordFor(t.rules, name)] as const);
  const openingOptions = openings.map(({ name }) => [name, wordFor(t.openings, name)] as const);
  return row(
    field(
      t.home.rules,
      select('rules', ruleOptions, rules.name, (rules) => reshape({ rules })),
      wordFor(t.summaries, rules.name, rules.summary),
    ),
    field(
      t.home.opening,
      select('opening', openingOptions, opening.name, (opening) => reshape({ opening })),
      wordFor(t.summaries, opening.name, opening.summary),
    ),
  );
}

function sizeAndClockFields(catalogue: Catalogue, { choices, set, reshape }: Chooser): HTMLElement {
  const { minSize, maxSize, size, clock, rated } = scopeOf(choices, catalogue);
  const sizes = Array.from({ length: maxSize - minSize + 1 }, (_, index): Option<string> => {
    const side = minSize + index;
    return [`${side}`, `${side}×${side}`];
  });
  const clocks: Option<string>[] = [
    ...(rated ? [] : [['none', t.home.noClock] as const]),
    ...Object.entries(CLOCKS).map(([key, clock]) => [key, describeClock(clock)] as const),
    ['own', t.home.ownClock],
  ];
  return row(
    field(
      t.home.size,
      select('size', sizes, `${size}`, (size) => set({ size: Number(size) })),
    ),
    field(
      t.home.clock,
      select('clock', clocks, clock, (clock) => reshape({ clock })),
    ),
  );
}

function numberField(
  { choices, set }: Chooser,
  key: Keys<number>,
  label: string,
  step = '1',
): HTMLElement {
  const attributes = { id: key, type: 'number', min: 0, step, value: choices[key] };
  return field(
    label,
    input(attributes, (value) => set({ [key]: Number(value) })),
  );
}
