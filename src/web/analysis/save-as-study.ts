/** Asks for a title, and makes a study whose main line is the one on the analysis board. */
import { changeNode, createStudy, type Study } from '../api/studies';
import { button, html, setText } from '../dom';
import { field, form, input } from '../fields';
import { explain, showDialog } from '../notices';
import { goTo, places } from '../places';
import { TITLE_FIELD } from '../studies/fields';
import { t } from '../text/language';
import type { Line } from './line';

export async function saveAsStudy(line: Line, signal: AbortSignal): Promise<void> {
  const title = input({ id: 'study-title', ...TITLE_FIELD });
  const fault = html('div', { class: 'wrong', role: 'alert' });
  /** Kept, so that trying again after a failure does not leave an empty study behind. */
  let study: Study | undefined;

  async function save(): Promise<void> {
    try {
      study ??= await createStudy({ title: title.value.trim(), ...line.settings }, signal);
      title.readOnly = true;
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
      field(t.studies.titleField, title),
      fault,
      html(
        'div',
        { class: 'buttons' },
        button(t.cancel, () => dialog.close()),
        html('button', { class: 'primary' }, t.studies.save),
      ),
    ),
  );
  if ((await showDialog(dialog, signal)) && study) goTo(places.study(study.id, line.played));
}
