/** Opens a study at the node that the address names. */
import { parseMoves } from '../analysis/position';
import { ownRefusal } from '../api/own-refusal';
import { readCatalogue } from '../api/reading';
import { isFinal, isRefusal } from '../api/request';
import { readStudy } from '../api/studies';
import { html } from '../dom';
import { explain, notify } from '../notices';
import { isGameId, presentQuery, type Screen } from '../places';
import { t } from '../text/language';
import { draftsOf } from './drafts';
import { Nodes } from './nodes';
import { viewNotes } from './notes-view';
import { StudyView } from './study-view';

/** Notes that were typed for a study which has since been deleted can still be copied. */
function orphanedDrafts(id: string, error: unknown): HTMLElement {
  const drafts = draftsOf(id);
  if (!isRefusal(error, 'study_not_found') || drafts.length === 0) throw error;
  return html(
    'section',
    { class: 'card stack' },
    html('h1', {}, explain(error)[0]),
    html('p', {}, t.studies.saving.orphaned),
    ...drafts.flatMap(({ moves, notes }) => [
      html('h2', {}, moves.join(' ') || t.studies.start),
      ...viewNotes(notes),
    ]),
  );
}

async function openStudy(signal: AbortSignal, id: string): Promise<HTMLElement> {
  // Studies and games have ids of one form.
  if (!isGameId(id)) throw ownRefusal(404, 'study_not_found');
  let moves = parseMoves(presentQuery().get('moves'));
  const [study, { limits }] = await Promise.all([readStudy(id, signal), readCatalogue(signal)]);
  const nodes = new Nodes(id, signal);
  await nodes.read(moves).catch((error: unknown) => {
    if (!isFinal(error) || moves.length === 0) throw error;
    moves = [];
    notify(...t.studies.badLink);
  });
  signal.throwIfAborted();
  return new StudyView(study, nodes, moves, limits, signal).element;
}

export const studyScreen: Screen = (signal, id) =>
  openStudy(signal, id).catch((error: unknown) => orphanedDrafts(id, error));
