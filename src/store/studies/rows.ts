import { isoTime } from '../../game/game';
import type { Label, Note, Start, Study } from '../../study/study';
import type { Dialect } from '../database/connection';
import type { Study as StudyRow, StudyNote } from '../generated/sqlite/client';

export type {
  Study as StudyRow,
  StudyNode as NodeRow,
  StudyNote as NoteRow,
} from '../generated/sqlite/client';

/** The root's number. */
export const ROOT = 0;

export interface StoredStudy {
  readonly key: number;
  readonly study: Study;
  readonly tokenHash: string;
}

export const parseStudy = (row: StudyRow): StoredStudy => ({
  key: row.key,
  tokenHash: row.tokenHash,
  study: {
    id: row.id,
    title: row.title,
    rules: row.rules as Study['rules'],
    size: row.size,
    visibility: row.listed ? 'public' : 'unlisted',
    start: JSON.parse(row.start) as Start,
    owner: row.owner,
    version: row.version,
    nodeCount: row.nodeCount,
    createdAt: isoTime(Number(row.createdAt)),
    updatedAt: isoTime(Number(row.updatedAt)),
  },
});

export type NoteColumns = Pick<StudyNote, 'comment' | 'labels'>;

/** Null if the note is empty, and needs no row. */
export function makeNoteColumns({ comment, labels }: Partial<Note>): NoteColumns | null {
  if (!comment && !labels?.length) return null;
  return { comment: comment || null, labels: labels?.length ? JSON.stringify(labels) : null };
}

export const parseNote = ({ comment, labels }: NoteColumns): Note => ({
  comment,
  labels: labels === null ? [] : (JSON.parse(labels) as Label[]),
});

/** SQL for the rows of these nodes' children. */
export const childrenCondition = (
  dialect: Dialect,
  studyKey: number,
  numbers: readonly number[],
): string =>
  dialect.hasKeys({
    table: 'StudyNode',
    first: ['studyKey', studyKey],
    second: ['parent', numbers],
  });

/** SQL for the rows of these nodes' notes. */
export const notesCondition = (
  dialect: Dialect,
  studyKey: number,
  numbers: readonly number[],
): string =>
  dialect.hasKeys({
    table: 'StudyNote',
    first: ['studyKey', studyKey],
    second: ['number', numbers],
  });

interface Sibling {
  readonly number: number;
  readonly promotedIn: number;
}

/** The last to be made the main line comes first, and those that never were follow, oldest first. */
export const mainLineFirst = (a: Sibling, b: Sibling): number =>
  b.promotedIn - a.promotedIn || a.number - b.number;
