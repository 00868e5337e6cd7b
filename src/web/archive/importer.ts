/** Record files, picked or dropped: one game opens at once, and several are listed. */
import { rememberGame } from '../api/memory';
import type { Catalogue, ImportReport, Rules } from '../api/types';
import { importFile } from '../api/writing';
import { button, html } from '../dom';
import { field, select } from '../fields';
import { notify, report } from '../notices';
import { goTo, places } from '../places';
import { t, wordFor } from '../text/language';

/** A file can hold thousands of games; the archive is the place to search those. */
const MOST_LISTED = 100;

/** These outlive a screen, since a file may be dropped on any. */
let assumedRules: Rules | '' = '';
let lastReport: ImportReport | null = null;

async function open(file: File, signal: AbortSignal): Promise<void> {
  notify(t.archive.importing);
  const outcome = await importFile(file, assumedRules || undefined, signal);
  const [{ id, warnings }] = outcome.imported;
  const isSingle = outcome.imported.length === 1 && outcome.failed.length === 0;
  lastReport = isSingle ? null : outcome;
  if (!isSingle) return goTo(places.archive);
  rememberGame(id);
  goTo(places.replay(id));
  if (warnings.length > 0) notify(describeWarnings(warnings));
}

const describeWarnings = (warnings: readonly string[]): string =>
  warnings.map((warning) => wordFor(t.archive.warnings, warning)).join(' ');

export function acceptDroppedFiles(presentSignal: () => AbortSignal): void {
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
    const file = event.dataTransfer?.files.item(0);
    if (!file) return;
    event.preventDefault();
    open(file, presentSignal()).catch(report);
  });
}

export function importCard(catalogue: Catalogue, signal: AbortSignal): HTMLElement {
  const picker = html('input', { type: 'file', hidden: true });
  picker.addEventListener('change', () => {
    const file = picker.files?.item(0);
    if (file) open(file, signal).catch(report);
    // Or picking the same file again would be no change.
    picker.value = '';
  });
  const options = catalogue.rules.map(({ name }) => [name, wordFor(t.rules, name)] as const);
  return html(
    'section',
    { class: 'card stack' },
    html('h2', {}, t.archive.importTitle),
    html(
      'div',
      { class: 'drop-zone' },
      html('p', {}, t.archive.drop),
      button(t.archive.pick, () => picker.click(), { class: 'primary' }),
      picker,
    ),
    field(
      t.archive.assume,
      select(
        'assume',
        [['', t.archive.guess], ...options],
        assumedRules,
        (rules) => (assumedRules = rules),
      ),
    ),
    lastReport && listReport(lastReport),
  );
}

function listReport({ imported, failed }: ImportReport): HTMLElement {
  const failures = failed
    .slice(0, MOST_LISTED)
    .map(({ index, detail }) =>
      html('li', {}, t.archive.game(index + 1), html('small', { lang: 'en' }, detail)),
    );
  const games = imported
    .slice(0, MOST_LISTED)
    .map(({ index, id, warnings }) =>
      html(
        'li',
        {},
        html('a', { href: places.replay(id) }, t.archive.game(index + 1)),
        html('small', {}, describeWarnings(warnings)),
      ),
    );
  return html(
    'div',
    { class: 'import-report' },
    html('strong', {}, t.archive.imported(imported.length, failed.length)),
    html('ul', {}, ...failures, ...games),
  );
}
