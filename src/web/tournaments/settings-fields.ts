/** The settings that creating a tournament and changing one have in common. */
import type { TieBreak, Tournament } from '../api/tournaments';
import { html } from '../dom';
import { checkbox, field, input, NAME_FIELD, type Option, select } from '../fields';
import { t } from '../text/language';

const PAUSES_MS = [0, 30_000, 60_000, 120_000, 300_000, 600_000];

export type Settings = Pick<Tournament, 'name' | 'entry' | 'nextRoundAfterMs'> & { rounds: number };
type OnChange = (change: Partial<Settings>) => void;

export const nameField = ({ name }: Settings, onChange: OnChange): HTMLElement =>
  field(
    t.tournaments.settings.name,
    input({ id: 'tournament-name', value: name, ...NAME_FIELD }, (name) => onChange({ name })),
  );

export function roundsField(
  { rounds }: Settings,
  onChange: OnChange,
  most: number,
  least = 1,
): HTMLElement {
  const range = { type: 'number', min: least, max: most, required: true };
  return field(
    t.tournaments.settings.rounds,
    input({ id: 'rounds', value: rounds, ...range }, (text) => onChange({ rounds: Number(text) })),
  );
}

export const entryField = ({ entry }: Settings, onChange: OnChange): HTMLElement =>
  checkbox('entry', t.tournaments.settings.openEntry, entry === 'open', (isOpen) =>
    onChange({ entry: isOpen ? 'open' : 'arbiter' }),
  );

export function paceField({ nextRoundAfterMs }: Settings, onChange: OnChange): HTMLElement {
  const words = t.tournaments.settings;
  // A pause that was set through the API need not be one of the usual.
  const pauses = [...new Set([...PAUSES_MS, nextRoundAfterMs ?? 0])].sort((a, b) => a - b);
  const options: Option<string>[] = [
    ['', words.byArbiter],
    ...pauses.map((ms) => [`${ms}`, ms === 0 ? words.atOnce : words.after(ms / 1000)] as const),
  ];
  const menu = select('pace', options, `${nextRoundAfterMs ?? ''}`, (ms) =>
    onChange({ nextRoundAfterMs: ms === '' ? null : Number(ms) }),
  );
  return field(words.nextRound, menu);
}

/** One menu for each place in the order. A tie-break that is chosen twice counts the first time. */
export function tieBreakFields(
  order: readonly TieBreak[],
  onChange: (order: TieBreak[]) => void,
): HTMLElement {
  const words = t.tournaments.settings;
  const known = Object.entries(t.tournaments.tieBreaks) as [TieBreak, string][];
  const options: Option<TieBreak | ''>[] = [['', '—'], ...known];
  const chosen = known.map((_, place): TieBreak | '' => order.at(place) ?? '');
  const menus = chosen.map((name, place) =>
    field(
      words.tieBreak(place + 1),
      select(`tie-break-${place}`, options, name, (name) => {
        chosen[place] = name;
        onChange([...new Set(chosen)].filter((name) => name !== ''));
      }),
    ),
  );
  return html('div', { class: 'row tie-breaks' }, ...menus);
}
