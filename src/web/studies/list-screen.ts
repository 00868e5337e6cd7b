/** The visitor's studies and the listed ones, and the ways to make another. */
import { readCatalogue } from '../api/reading';
import { isRefusal } from '../api/request';
import { session } from '../api/session';
import { createStudy, listStudies, readStudy, type Study, type StudyPage } from '../api/studies';
import { forgetStudy, keptStudies } from '../api/study-tokens';
import type { Catalogue } from '../api/types';
import { boardFields, describeBoard, usualSettings } from '../analysis/board-fields';
import { fill, html } from '../dom';
import { field, form, input } from '../fields';
import { report } from '../notices';
import { fillByPages, type ReadPage } from '../paged-list';
import { goTo, places, type Screen } from '../places';
import { describeDate } from '../text/describe';
import { t } from '../text/language';
import { TITLE_FIELD, type Visibility, visibilityField } from './fields';
import { importCard } from './import-card';
import { studyRow } from './study-row';

const KEPT_A_PAGE = 10;

type ReadStudies = (cursor?: string) => Promise<StudyPage>;

const rowOf = (study: Study): HTMLElement =>
  studyRow(study, [describeBoard(study), study.owner, describeDate(study.updatedAt)]);

/** The server has no list of these. One that it no longer has is forgotten. */
function readKept(signal: AbortSignal): ReadStudies {
  const ids = keptStudies().map(({ id }) => id);
  const read = (id: string): Promise<Study | null> =>
    readStudy(id, signal).catch((error: unknown) => {
      if (!isRefusal(error, 'study_not_found')) throw error;
      forgetStudy(id);
      return null;
    });
  return async (cursor = '0') => {
    const end = Number(cursor) + KEPT_A_PAGE;
    const studies = await Promise.all(ids.slice(Number(cursor), end).map(read));
    return {
      studies: studies.filter((study) => study !== null),
      nextCursor: end < ids.length ? `${end}` : null,
    };
  };
}

async function listCard(name: 'mine' | 'kept' | 'listed', read: ReadStudies): Promise<HTMLElement> {
  const { title, none } = t.studies.lists[name];
  const list = html('ul', { class: 'games' });
  const readRows: ReadPage = (cursor) =>
    read(cursor).then(({ studies, nextCursor }) => ({ rows: studies.map(rowOf), nextCursor }));
  const foot = await fillByPages(list, readRows, none);
  return html('section', { class: 'card', 'aria-label': title }, html('h2', {}, title), list, foot);
}

function readLists(signal: AbortSignal): Promise<(HTMLElement | null)[]> {
  return Promise.all([
    session && listCard('mine', (cursor) => listStudies({ mine: true, cursor }, signal)),
    !session || keptStudies().length > 0 ? listCard('kept', readKept(signal)) : null,
    listCard('listed', (cursor) => listStudies({ cursor }, signal)),
  ]);
}

function newStudyCard(catalogue: Catalogue, signal: AbortSignal): HTMLElement {
  let settings = usualSettings();
  let visibility: Visibility | undefined;
  const title = input({ id: 'study-title', ...TITLE_FIELD });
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
