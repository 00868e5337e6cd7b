/**
 * Finds a node by the moves that lead to it, in one statement. Each step is a subquery on the whole
 * primary key. A join could be planned as a scan of the study, when PostgreSQL's statistics are
 * older than a large import.
 */
import type { Note } from '../../study/study';
import type { Transaction } from '../database/connection';
import { mainLineFirst, type NoteColumns, parseNote } from './rows';

/** Enough for any packed move. */
const DIGITS = 3;

export interface Child {
  readonly move: number;
  readonly nodeCount: number;
}

export interface StoredNode extends Note {
  /** The main line first. */
  readonly children: readonly Child[];
  /** The study's. */
  readonly version: number;
}

/**
 * Defines `walk`, with a row for the root and for each node of the path that exists. The two
 * databases write parameters differently, so the values, all of them integers, are in the text.
 */
function walk(studyKey: number, path: readonly number[]): string {
  const moves = path.map((move) => String(move).padStart(DIGITS, '0')).join('');
  return `WITH RECURSIVE walk ("depth", "number") AS (
    SELECT 0, 0 UNION ALL
    SELECT walk."depth" + 1, (
      SELECT node."number" FROM "StudyNode" AS node
      WHERE node."studyKey" = ${studyKey} AND node."parent" = walk."number"
        AND node."move" = CAST(substr('${moves}', walk."depth" * ${DIGITS} + 1, ${DIGITS}) AS INTEGER))
    FROM walk WHERE walk."number" IS NOT NULL AND walk."depth" < ${path.length})`;
}

/** The numbers of the root and of the nodes on the path, as far as the study has them. */
export async function numbersOnPath(
  db: Transaction,
  studyKey: number,
  path: readonly number[],
): Promise<number[]> {
  const rows = await db.$queryRawUnsafe<{ number: number | bigint }[]>(
    `${walk(studyKey, path)} SELECT "number" FROM walk WHERE "number" IS NOT NULL ORDER BY "depth"`,
  );
  return rows.map(({ number }) => Number(number));
}

interface NodeColumns extends NoteColumns {
  readonly version: number | bigint;
  readonly children: string | null;
}

/** Null if there is no such node or study. One statement reads it all, so the version fits the rest. */
export async function readNode(
  db: Transaction,
  studyKey: number,
  path: readonly number[],
): Promise<StoredNode | null> {
  const fromNote = `FROM "StudyNote" AS note
    WHERE note."studyKey" = ${studyKey} AND note."number" = walk."number"`;
  const rows = await db.$queryRawUnsafe<NodeColumns[]>(`${walk(studyKey, path)}
    SELECT study."version",
      (SELECT note."comment" ${fromNote}) AS "comment",
      (SELECT note."labels" ${fromNote}) AS "labels",
      (SELECT string_agg(concat_ws(' ', child."move", child."nodeCount", child."number", child."promotedIn"), ',')
        FROM "StudyNode" AS child
        WHERE child."studyKey" = ${studyKey} AND child."parent" = walk."number") AS "children"
    FROM walk, "Study" AS study
    WHERE walk."depth" = ${path.length} AND walk."number" IS NOT NULL
      AND study."key" = ${studyKey} AND study."state" = 'ready'`);
  const row = rows.at(0);
  if (!row) return null;
  const children = (row.children?.split(',') ?? [])
    .map((text) => text.split(' ').map(Number))
    .map(([move, nodeCount, number, promotedIn]) => ({ move, nodeCount, number, promotedIn }))
    .sort(mainLineFirst);
  return { ...parseNote(row), children, version: Number(row.version) };
}
