/**
 * Reads a whole study, a page at a time. The pages are no snapshot: they fit together only if the
 * study's version is the same afterwards as before.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Note } from '../../study/study';
import { failAsUnavailable, type Transaction } from '../database/connection';
import { mainLineFirst, type NodeRow, type NoteRow, parseNote, ROOT } from './rows';

/** More than a node can have children. */
const NODES_PER_PAGE = 1000;
const NOTES_PER_PAGE = 100;

/**
 * Each node comes after its parent, and siblings come together, the main line first. A node whose
 * parent has not come is in a deleted branch that waits to be swept, and is to be skipped.
 */
export async function* nodePages(db: Transaction, studyKey: number): AsyncGenerator<NodeRow[]> {
  for (let from: number | undefined = ROOT; from !== undefined; await nextTurn()) {
    const rows: NodeRow[] = await db.studyNode
      .findMany({
        where: { studyKey, parent: { gte: from } },
        orderBy: { parent: 'asc' },
        take: NODES_PER_PAGE + 1,
      })
      .catch(failAsUnavailable);
    // The last parent of a full page may have more children, so it is left for the next.
    from = rows.at(NODES_PER_PAGE)?.parent;
    yield rows
      .filter(({ parent }) => parent !== from)
      .sort((a, b) => a.parent - b.parent || mainLineFirst(a, b));
  }
}

export interface NumberedNote extends Note {
  /** The node's. The root's is 0. */
  readonly number: number;
}

/** In the order of their numbers, and also those of a deleted branch that waits to be swept. */
export async function* notePages(
  db: Transaction,
  studyKey: number,
): AsyncGenerator<NumberedNote[]> {
  for (let from: number | undefined = ROOT; from !== undefined; await nextTurn()) {
    const rows: NoteRow[] = await db.studyNote
      .findMany({
        where: { studyKey, number: { gte: from } },
        orderBy: { number: 'asc' },
        take: NOTES_PER_PAGE + 1,
      })
      .catch(failAsUnavailable);
    from = rows.at(NOTES_PER_PAGE)?.number;
    yield rows.slice(0, NOTES_PER_PAGE).map((row) => ({ number: row.number, ...parseNote(row) }));
  }
}
