/** What the arbiter can do with the tournament as a whole. */
import type { Arbiter, TournamentEdit } from '../api/arbiter';
import { keptOf } from '../api/tournament-memory';
import type { Catalogue } from '../api/types';
import { copyText } from '../copy';
import { button, html } from '../dom';
import { confirm } from '../notices';
import { goTo, places } from '../places';
import { isolate } from '../text/isolate';
import { t } from '../text/language';
import { StepDialog, stepButton } from './controls';
import { addressOf } from './links';
import type { LiveTournament } from './live-tournament';
import { entryField, nameField, paceField, roundsField, tieBreakFields } from './settings-fields';

export function arbiterCard(
  live: LiveTournament,
  arbiter: Arbiter,
  { limits }: Catalogue,
): HTMLElement {
  const words = t.tournaments.arbiter;
  const { id } = live.tournament;
  const token = keptOf(id).arbiter ?? keptOf(id).ownersToken;

  async function remove(): Promise<void> {
    const question = words.confirmDelete(isolate(live.tournament.name));
    if (!(await confirm(question, words.delete, live.signal))) return;
    await arbiter.deleteTournament();
    goTo(places.tournaments);
  }

  return html(
    'section',
    { class: 'card stack no-print' },
    html('h2', {}, words.title),
    html(
      'div',
      { class: 'buttons' },
      button(words.settings, () => openSettings(live, arbiter, limits.swissRounds)),
      token &&
        button(words.copyLink, () => copyText(addressOf(id, { arbiter: token }), words.copied)),
      stepButton(words.delete, remove, { class: 'danger' }),
    ),
    token && html('small', {}, words.linkNote),
  );
}

/** Only what is touched is sent, so another arbiter's changes stay. */
function openSettings(live: LiveTournament, arbiter: Arbiter, mostRounds: number): Promise<void> {
  const { tournament } = live;
  const settings = { ...tournament, rounds: tournament.rounds ?? 1 };
  const edit: TournamentEdit = {};
  const set = (change: TournamentEdit): void => void Object.assign(edit, change);
  const dialog = new StepDialog(t.tournaments.arbiter.settings);
  return dialog.show(
    live.signal,
    dialog.form(
      () => live.change(() => arbiter.edit(edit)),
      nameField(settings, set),
      tournament.system === 'swiss' &&
        roundsField(settings, set, mostRounds, Math.max(1, tournament.round)),
      paceField(settings, set),
      entryField(settings, set),
      tieBreakFields(tournament.tieBreaks, (tieBreaks) => set({ tieBreaks })),
      html('button', { class: 'primary' }, t.tournaments.save),
    ),
  );
}
