/** Makes studies of an SGF or RenLib file, and says what became of it. */
import { ownRefusal } from '../api/own-refusal';
import { type ImportedStudy, importStudies, type StudyImportChoices } from '../api/studies';
import type { Catalogue } from '../api/types';
import { ENCODINGS } from '../archive/encodings';
import { type Child, fill, html } from '../dom';
import { field, form, input, select } from '../fields';
import { explain } from '../notices';
import { t, wordFor } from '../text/language';
import { visibilityField } from './fields';
import { studyRow } from './study-row';

function rowOf(study: ImportedStudy): HTMLElement {
  const warnings = study.warnings.map((warning) => wordFor(t.studies.import.warnings, warning));
  return studyRow(study, [warnings.join(t.sentenceGap)]);
}

function choiceFields(catalogue: Catalogue, choices: StudyImportChoices): HTMLElement[] {
  const { encoding } = t.archive;
  const ruleMenu = select(
    'import-rules',
    [
      ['', t.archive.guess],
      ...catalogue.rules.map(({ name }) => [name, wordFor(t.rules, name)] as const),
    ],
    '',
    (rules) => (choices.rules = rules || undefined),
  );
  const encodingMenu = select(
    'import-encoding',
    [['', encoding.guess], ...ENCODINGS.map((name) => [name, encoding.names[name]] as const)],
    '',
    (name) => (choices.encoding = name || undefined),
  );
  return [
    field(t.archive.assume, ruleMenu),
    field(encoding.label, encodingMenu),
    visibilityField('import-visibility', undefined, (chosen) => (choices.visibility = chosen)),
  ];
}

export function importCard(
  catalogue: Catalogue,
  onImported: () => void,
  signal: AbortSignal,
): HTMLElement {
  const words = t.studies.import;
  const choices: StudyImportChoices = {};
  const picker = input({ id: 'study-file', type: 'file', required: true });
  const outcome = html('div', { role: 'status', class: 'import-outcome' });

  async function send(file: File): Promise<Child[]> {
    const limit = catalogue.limits.studyImportBytes;
    if (file.size > limit) throw ownRefusal(413, 'payload_too_large', { kind: 'body', limit });
    // A RenLib file holds no title, so its own name is the best there is.
    const title = /^(\S.{0,99})\.lib$/iu.exec(file.name)?.[1];
    const studies = await importStudies(file, { ...choices, title });
    if (!signal.aborted) onImported();
    return [
      html('strong', {}, words.done(studies.length)),
      html('ul', { class: 'games' }, ...studies.map(rowOf)),
    ];
  }

  async function submit(): Promise<void> {
    const [file] = picker.files ?? [];
    fill(outcome, html('p', { class: 'quiet' }, words.working));
    const said = await send(file).catch((error: unknown) => [
      html('p', { class: 'wrong' }, explain(error).join(t.analysis.colon)),
    ]);
    fill(outcome, ...said);
    outcome.scrollIntoView({ block: 'nearest' });
  }

  // On this screen a dropped file is meant as a study, and not as games.
  function takeDrop(event: DragEvent): void {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    if (event.dataTransfer.files.length > 1) return fill(outcome, words.oneFile);
    picker.files = event.dataTransfer.files;
    picker.focus();
  }
  addEventListener('drop', takeDrop, { signal, capture: true });

  return html(
    'section',
    { class: 'card' },
    html('h2', {}, words.title),
    form(
      submit,
      field(words.file, picker, words.about),
      ...choiceFields(catalogue, choices),
      html('button', { class: 'primary' }, words.submit),
    ),
    outcome,
  );
}
