/** Asks for a title, and makes a study whose main line is the one on the analysis board. */
import { changeNode, createStudy, type Study } from '../api/studies';
import type { Game } from '../api/types';
import { button, html, setText } from '../dom';
import { field, form, input, NAME_FIELD } from '../fields';
import { explain, showDialog } from '../notices';
import { goTo, places } from '../places';
import { type Visibility, visibilityField } from '../studies/fields';
import { t } from '../text/language';
import type { Line } from './line';

export async function saveAsStudy(
  line: Line,
  source: Game | undefined,
  signal: AbortSignal,
): Promise<void> {
  // The moves of an unlisted game are not published unless the visitor chooses so.
  let visibility: Visibility | undefined =
    source?.visibility === 'unlisted' ? 'unlisted' : undefined;
  const title = input({ id: 'study-title', ...NAME_FIELD });
  const choices = html(
    'fieldset',
    { class: 'stack' },
    field(t.studies.titleField, title),
    visibilityField('study-visibility', visibility, (chosen) => (visibility = chosen)),
  );
  const submit = html('button', { class: 'primary' }, t.studies.save);
  const fault = html('div', { class: 'wrong', role: 'alert' });
  /** Kept, so that trying again after a failure does not leave an empty study behind. */
  let study: Study | undefined;

  async function save(): Promise<void> {
    try {
      study ??= await createStudy(
        { title: title.value.trim(), ...line.settings, visibility },
        signal,
      );
      // The study now has its title. A disabled field would drop the keyboard's focus.
      submit.focus();
      choices.disabled = true;
      if (line.moves.length > 0) await changeNode(study, line.moves, {}, signal);
      dialog.close('yes');
    } catch (error) {
      if (!signal.aborted) setText(fault, explain(error).join(t.analysis.colon));
    }
  }

  const dialog: HTMLDialogElement = html(
    'dialog',
    { 'aria-label': t.analysis.save },
    html('p', {}, t.analysis.save),
    form(
      save,
      choices,
      fault,
      html(
        'div',
        { class: 'buttons' },
        button(t.cancel, () => dialog.close()),
        submit,
      ),
    ),
  );
  if ((await showDialog(dialog, signal)) && study) goTo(places.study(study.id, line.played));
}
