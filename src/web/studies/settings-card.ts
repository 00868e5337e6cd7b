/** What can be done with a study as a whole. */
import { isRefusal } from '../api/request';
import { changeStudy, deleteStudy, editToken, exportStudy, type Study } from '../api/studies';
import { forgetStudy, keepStudies, studyToken } from '../api/study-tokens';
import { button, type Child, html } from '../dom';
import { field, form, input, NAME_FIELD } from '../fields';
import { confirm, notify, report } from '../notices';
import { goTo, places } from '../places';
import { saveFile } from '../save-file';
import { isolate } from '../text/isolate';
import { t } from '../text/language';
import { draftsOf, dropDrafts } from './drafts';
import { visibilityField } from './fields';

/** Fetched rather than linked, so that a study which the format cannot hold gets an explanation. */
async function download(study: Study, format: 'sgf' | 'lib', signal: AbortSignal): Promise<void> {
  saveFile(await exportStudy(study.id, format, signal), `${study.title}.${format}`);
  if (draftsOf(study.id).length > 0) notify(...t.studies.settings.lacksDrafts);
}

function editing(study: Study, onChange: () => void, signal: AbortSignal): Child[] {
  const words = t.studies.settings;
  const title = input({ id: 'study-title', value: study.title, ...NAME_FIELD });
  let visibility: Study['visibility'] | undefined;
  const token = studyToken(study.id);

  async function save(): Promise<void> {
    const newTitle = title.value === study.title ? undefined : title.value.trim();
    Object.assign(study, await changeStudy(study, { title: newTitle, visibility }, signal));
    onChange();
    notify(words.saved);
  }

  async function remove(): Promise<void> {
    if (!(await confirm(words.question(isolate(study.title)), t.studies.delete, signal))) return;
    await deleteStudy(study, signal);
    dropDrafts(study.id, () => true);
    goTo(places.studies);
  }

  return [
    form(
      () => save().catch(report),
      field(t.studies.titleField, title),
      visibilityField('study-visibility', study.visibility, (chosen) => (visibility = chosen)),
      html('button', {}, t.studies.save),
    ),
    token &&
      field(
        words.token,
        input({ id: 'study-token', value: token, readonly: true }),
        words.tokenNote,
      ),
    button(words.delete, () => remove().catch(report), { class: 'danger' }),
  ];
}

/** The server checks a token only with a change, so it is sent one that changes nothing else. */
function unlocking(study: Study, signal: AbortSignal): Child[] {
  const words = t.studies.settings;
  const token = input({
    id: 'study-token',
    type: 'password',
    required: true,
    pattern: ' *[!-~]+ *',
  });
  async function unlock(): Promise<void> {
    keepStudies([{ id: study.id, token: token.value.trim() }]);
    try {
      await changeStudy(study, {}, signal);
      goTo(location.hash);
    } catch (error) {
      forgetStudy(study.id);
      if (isRefusal(error, 'invalid_token')) notify(...words.wrongToken);
      else report(error);
    }
  }
  return [
    form(unlock, field(words.token, token, words.unlockNote), html('button', {}, words.unlock)),
  ];
}

/** `beforeExport` lets unsaved notes reach the server first. `onChange` follows a change of `study`. */
export function settingsCard(
  study: Study,
  beforeExport: () => Promise<void>,
  onChange: () => void,
  signal: AbortSignal,
): HTMLElement {
  const words = t.studies.settings;
  const exports = (['sgf', 'lib'] as const).map((format) =>
    form(
      () =>
        beforeExport()
          .then(() => download(study, format, signal))
          .catch(report),
      html('button', {}, words.download[format]),
    ),
  );
  const canEdit = editToken(study) !== undefined;
  return html(
    'section',
    { class: 'card stack' },
    html('div', { class: 'buttons' }, ...exports),
    html(
      'details',
      {},
      html('summary', {}, canEdit ? words.title : words.unlockTitle),
      html(
        'div',
        { class: 'stack' },
        ...(canEdit ? editing(study, onChange, signal) : unlocking(study, signal)),
      ),
    ),
  );
}
