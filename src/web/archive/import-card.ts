/** The ways in for record files: a drop on any screen, the pickers, pasted text, and the choices for them. */
import { API_ADDRESS } from '../api/address';
import type { ImportChoices } from '../api/importing';
import type { Catalogue } from '../api/types';
import { button, html } from '../dom';
import { field, select } from '../fields';
import { notify } from '../notices';
import { goTo, isAtArchive, places } from '../places';
import { load, save } from '../storage';
import { t, wordFor } from '../text/language';
import { enqueue, filesOf } from './import-queue';
import { describeWarnings } from './import-report';
import { pasteForm } from './paste-form';
import { droppedFiles, pickedFiles, type Selection } from './record-files';

const CHOICES_KEY = `${API_ADDRESS} import choices`;

/** Visibility is kept between visits, so that a reload cannot publish the next file. */
let choices: ImportChoices = load(CHOICES_KEY) ?? {};

function choose(change: ImportChoices): void {
  choices = { ...choices, ...change };
  save(CHOICES_KEY, { visibility: choices.visibility });
}

/** A lone game opens at once, unless the visitor has gone on to something else. */
async function startImport(selection: Selection): Promise<void> {
  if (!isAtArchive()) goTo(places.archive);
  // The progress and the report are at the top.
  scrollTo(0, 0);
  const batch = await enqueue(selection, choices);
  if (batch?.total !== 1 || batch.skipped > 0 || !isAtArchive()) return;
  const [file] = filesOf(batch);
  if (file?.imported.length !== 1 || file.failed.length > 0) return;
  const [{ id, duplicate, warnings }] = file.imported;
  goTo(places.replay(id));
  const remarks = [duplicate && t.archive.wasThere, describeWarnings(warnings)].filter(Boolean);
  if (remarks.length > 0) notify(remarks.join(t.sentenceGap));
}

export function acceptDroppedFiles(): void {
  const showTarget = (isShown: boolean): boolean =>
    document.body.classList.toggle('dropping', isShown);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    showTarget(true);
  });
  addEventListener('dragleave', () => showTarget(false));
  addEventListener('drop', (event) => {
    showTarget(false);
    // A screen may have its own use for the files.
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    droppedFiles(event.dataTransfer.items).then(startImport, () => notify(t.archive.unopened));
  });
}

function picker(attributes: Record<string, boolean>): HTMLInputElement {
  const control = html('input', { type: 'file', hidden: true, ...attributes });
  control.addEventListener('change', () => {
    if (control.files?.length) void startImport(pickedFiles(control.files));
    // Or picking the same files again would be no change.
    control.value = '';
  });
  return control;
}

/** On a narrow screen it lies below the lists. */
export function showImportCard(): void {
  const card = document.getElementById('import');
  card?.scrollIntoView();
  card?.querySelector('button')?.focus({ preventScroll: true });
}

export function importCard(catalogue: Catalogue, signal: AbortSignal): HTMLElement {
  const files = picker({ multiple: true });
  const folder = picker({ webkitdirectory: true });
  const ruleMenu = select(
    'assume',
    [
      ['', t.archive.guess],
      ...catalogue.rules.map(({ name }) => [name, wordFor(t.rules, name)] as const),
    ],
    choices.rules ?? '',
    (rules) => choose({ rules: rules || undefined }),
  );
  const visibilityMenu = select(
    'import-visibility',
    (['', 'public', 'unlisted'] as const).map(
      (value) => [value, t.archive.visibilities[value || 'usual']] as const,
    ),
    choices.visibility ?? '',
    (visibility) => choose({ visibility: visibility || undefined }),
  );
  return html(
    'section',
    { class: 'card stack', id: 'import' },
    html('h2', {}, t.archive.importTitle),
    html(
      'div',
      { class: 'drop-zone' },
      html('p', {}, t.archive.drop),
      html(
        'div',
        { class: 'buttons' },
        button(t.archive.pick, () => files.click(), { class: 'primary' }),
        button(t.archive.pickFolder, () => folder.click()),
      ),
      files,
    ),
    pasteForm(startImport, signal),
    field(t.archive.assume, ruleMenu),
    field(t.archive.visibility, visibilityMenu, t.archive.visibilityNote),
  );
}
