/** The arbiter's corrections to one entrant. */
import type { Arbiter } from '../api/arbiter';
import type { Entrant } from '../api/tournaments';
import { textToCopy } from '../copy';
import { html } from '../dom';
import { field, input, NAME_FIELD, row } from '../fields';
import { confirm, notify } from '../notices';
import { isolate } from '../text/isolate';
import { t } from '../text/language';
import { StepDialog } from './controls';
import type { LiveTournament } from './live-tournament';
import { MAX_RATING } from './name-list';

/** Gives false if the arbiter has thought better of it. */
export async function replaceLink(
  live: LiveTournament,
  arbiter: Arbiter,
  { id, name }: Entrant,
): Promise<boolean> {
  const words = t.tournaments.entrants;
  const isSure = await confirm(words.confirmNewLink(isolate(name)), words.newLink, live.signal);
  if (!isSure) return false;
  await arbiter.replaceToken(id).finally(live.onChange);
  notify(words.linkReplaced(isolate(name)));
  return true;
}

export function openEntrantDialog(
  live: LiveTournament,
  arbiter: Arbiter,
  entrant: Entrant,
  link: string | undefined,
): Promise<void> {
  const words = t.tournaments.entrants;
  const { id } = entrant;
  const called = isolate(entrant.name);
  const name = input({ id: 'entrant-name', value: entrant.name, ...NAME_FIELD });
  const range = { type: 'number', min: -MAX_RATING, max: MAX_RATING };
  const rating = input({ id: 'entrant-rating', value: entrant.rating ?? '', ...range });
  const edit = (change: Parameters<Arbiter['editEntrant']>[1]): Promise<unknown> =>
    live.change(() => arbiter.editEntrant(id, change));
  const save = (): Promise<unknown> =>
    edit({ name: name.value, rating: rating.value === '' ? null : rating.valueAsNumber });

  const leaving = live.tournament.round === 0 ? words.remove : words.withdraw;
  const remove = async (): Promise<unknown> =>
    (await confirm(leaving.question(called), leaving.label, live.signal)) &&
    live.change(() => arbiter.removeEntrant(id));

  const dialog = new StepDialog(called);
  return dialog.show(
    live.signal,
    dialog.form(
      save,
      row(field(words.name, name), field(words.rating, rating)),
      html('button', { class: 'primary' }, t.tournaments.save),
    ),
    link && field(words.link, textToCopy('entrant-link', words.link, link)),
    html(
      'div',
      { class: 'buttons' },
      !entrant.account && dialog.button(words.newLink, () => replaceLink(live, arbiter, entrant)),
      entrant.withdrawn
        ? dialog.button(words.reinstate, () => edit({ withdrawn: false }))
        : dialog.button(leaving.label, remove, 'danger'),
    ),
  );
}
