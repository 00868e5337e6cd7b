/** The visitor's studies and the listed ones, and the ways to make another. */
import { readCatalogue } from '../api/reading';
import { session } from '../api/session';
import { createStudy, listStudies, readStudy, type Study } from '../api/studies';
import { forgetStudy, keptStudies } from '../api/study-tokens';
import type { Catalogue } from '../api/types';
import { boardFields, describeBoard, usualSettings } from '../analysis/board-fields';
import { fill, html } from '../dom';
import { field, form, input, NAME_FIELD } from '../fields';
import { report } from '../notices';
import { listCard, readKept, type ReadPage } from '../paged-list';
import { goTo, places, type Screen } from '../places';
import { describeDate } from '../text/describe';
import { t } from '../text/language';
import { type Visibility, visibilityField } from './fields';
import { importCard } from './import-card';
import { studyRow } from './study-row';

const rowOf = (study: Study): HTMLElement =>
  studyRow(study, [describeBoard(study), study.owner, describeDate(study.updatedAt)]);

function readLists(signal: AbortSignal): Promise<(HTMLElement | null)[]> {
  const { mine, kept, listed } = t.studies.lists;
  const fromServer =
    (query: { mine?: true }): ReadPage =>
    async (cursor) => {
      const { studies, nextCursor } = await listStudies({ ...query, cursor }, signal);
      return { rows: studies.map(rowOf), nextCursor };
    };
  const ids = keptStudies().map(({ id }) => id);
  const readRow = (id: string): Promise<HTMLElement> => readStudy(id, signal).then(rowOf);
  return Promise.all([
    session && listCard(mine, fromServer({ mine: true })),
    !session || ids.length > 0
      ? listCard(kept, readKept(ids, readRow, 'study_not_found', forgetStudy))
      : null,
    listCard(listed, fromServer({})),
  ]);
}

function newStudyCard(catalogue: Catalogue, signal: AbortSignal): HTMLElement {
  let settings = usualSettings();
  let visibility: Visibility | undefined;
  const title = input({ id: 'study-title', ...NAME_FIELD });
  async function create(): Promise<void> {
    const study = await createStudy({ title: title.value.trim(), ...settings, visibility }, signal);
    if (!signal.aborted) goTo(places.study(study.id));
  }
  return html(
    'section',
    { class: 'card' },
    html('h2', {}, t.studies.create.title),
    form(
      () => create().catch(report),
      field(t.studies.titleField, title),
      boardFields(catalogue, settings, (chosen) => (settings = chosen)),
      visibilityField('study-visibility', undefined, (chosen) => (visibility = chosen)),
      html('button', { class: 'primary' }, t.studies.create.submit),
    ),
  );
}

export const studiesScreen: Screen = async (signal) => {
  const [catalogue, cards] = await Promise.all([readCatalogue(signal), readLists(signal)]);
  const lists = html('div', { class: 'stack' }, ...cards);
  const refresh = (): void => void readLists(signal).then((cards) => fill(lists, ...cards), report);
  return html(
    'div',
    { class: 'columns' },
    html('h1', { class: 'unseen' }, t.learn.studies),
    lists,
    html(
      'div',
      { class: 'stack' },
      newStudyCard(catalogue, signal),
      importCard(catalogue, refresh, signal),
    ),
  );
};
