/**
 * Reads a whole study, a page at a time. The pages are no snapshot: they always make a tree, but a
 * change made meanwhile may be in it whole, in part or not at all.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Note } from '../../study/study';
import { type Connection, failAsUnavailable, type Transaction } from '../database/connection';
import {
  mainLineFirst,
  type NodeRow,
  type NoteColumns,
  notesCondition,
  parseNote,
  ROOT,
} from './rows';

/** More than a node can have children. */
const NODES_PER_PAGE = 1000;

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

/** The notes of those of these nodes that have one, by their numbers. */
export async function notesOf(
  { reader, dialect }: Connection,
  studyKey: number,
  numbers: readonly number[],
): Promise<Map<number, Note>> {
  const rows = await reader
    .$queryRawUnsafe<(NoteColumns & { number: number | bigint })[]>(
      `SELECT "number", "comment", "labels" FROM "StudyNote"
        WHERE ${notesCondition(dialect, studyKey, numbers)}`,
    )
    .catch(failAsUnavailable);
  return new Map(rows.map((row) => [Number(row.number), parseNote(row)]));
}
