/** Changes to a study's tree. The caller has locked the study's row, and updates it afterwards. */
import type { Refusal } from '../../errors/refusal';
import { MAX_NODES } from '../../study/limits';
import { nodeNotFound, noNumbersLeft, tooManyNodes } from '../../study/refusals';
import { type Label, NO_NOTE } from '../../study/study';
import type { Dialect, Transaction } from '../database/connection';
import { MAX_INTEGER } from '../database/cursors';
import { columnList, rowsStatement, type Statement } from '../database/json-rows';
import { TABLES } from '../database/tables';
import { addToOutbox } from '../jobs/outbox-store';
import { numbersOnPath } from './path-queries';
import { makeNoteColumns, type NodeRow, parseNote, type StudyRow } from './rows';

/** A field that is left out is kept. */
export interface NodeEdit {
  readonly comment?: string | null;
  readonly labels?: readonly Label[];
  readonly main?: boolean;
}

type Counts = Pick<StudyRow, 'nodeCount' | 'lastNumber'>;

export class NodeEdits {
  /** Inserts each row or, if it exists, adds the given `nodeCount` to its own. */
  private readonly addCounts: Statement<NodeRow>;

  constructor(dialect: Dialect) {
    const columns = Object.keys(TABLES.StudyNode.columns) as (keyof NodeRow)[];
    this.addCounts = rowsStatement(
      dialect,
      'StudyNode',
      columns,
      (given) => `INSERT INTO "StudyNode" (${columnList(columns)}) ${given} WHERE true
        ON CONFLICT (${columnList(TABLES.StudyNode.primaryKey)})
        DO UPDATE SET "nodeCount" = "StudyNode"."nodeCount" + excluded."nodeCount"`,
    );
  }

  /** Makes the nodes on the path that are missing, and edits the last. */
  async put(
    tx: Transaction,
    study: StudyRow,
    path: readonly number[],
    edit: NodeEdit,
  ): Promise<Counts | Refusal> {
    const studyKey = study.key;
    const numbers = await numbersOnPath(tx, studyKey, path);
    const added = path.length + 1 - numbers.length;
    const counts = { nodeCount: study.nodeCount + added, lastNumber: study.lastNumber + added };
    if (counts.nodeCount > MAX_NODES) return tooManyNodes(counts.nodeCount);
    if (counts.lastNumber > MAX_INTEGER) return noNumbersLeft();

    for (let count = 1; count <= added; count++) numbers.push(study.lastNumber + count);
    const newAtOrBelow = (index: number): number => Math.min(added, path.length - index);
    if (added > 0) await this.addCounts(tx, rowsOnPath(studyKey, path, numbers, newAtOrBelow));

    const depth = path.length;
    if (edit.main && depth > 0) {
      await tx.studyNode.updateMany({
        where: { studyKey, parent: numbers[depth - 1], move: path[depth - 1] },
        data: { promotedIn: study.version + 1 },
      });
    }
    await editNote(tx, { studyKey, number: numbers[depth] }, edit);
    return counts;
  }

  /** Only the node's own row is deleted here. That detaches those below it, which are swept later. */
  async remove(
    tx: Transaction,
    study: StudyRow,
    path: readonly number[],
  ): Promise<Partial<Counts> | Refusal> {
    const studyKey = study.key;
    const numbers = await numbersOnPath(tx, studyKey, path);
    if (numbers.length <= path.length) return nodeNotFound();
    const last = path.length - 1;
    const { number, nodeCount } = await tx.studyNode.delete({
      where: { studyKey_parent_move: { studyKey, parent: numbers[last], move: path[last] } },
    });
    await this.addCounts(
      tx,
      rowsOnPath(studyKey, path.slice(0, last), numbers, () => -nodeCount),
    );
    await addToOutbox(tx, 'sweep_nodes', [{ studyId: study.id, numbers: [number] }]);
    return { nodeCount: study.nodeCount - nodeCount };
  }
}

const rowsOnPath = (
  studyKey: number,
  path: readonly number[],
  numbers: readonly number[],
  countAt: (index: number) => number,
): NodeRow[] =>
  path.map((move, index) => ({
    studyKey,
    parent: numbers[index],
    move,
    number: numbers[index + 1],
    nodeCount: countAt(index),
    promotedIn: 0,
  }));

async function editNote(
  tx: Transaction,
  node: { studyKey: number; number: number },
  { comment, labels }: NodeEdit,
): Promise<void> {
  if (comment === undefined && labels === undefined) return;
  const where = { studyKey_number: node };
  const row = await tx.studyNote.findUnique({ where });
  const before = row ? parseNote(row) : NO_NOTE;
  const columns = makeNoteColumns({
    comment: comment === undefined ? before.comment : comment,
    labels: labels ?? before.labels,
  });
  if (!columns) await tx.studyNote.deleteMany({ where: node });
  else if (row) await tx.studyNote.updateMany({ where: node, data: columns });
  else await tx.studyNote.createMany({ data: [{ ...node, ...columns }] });
}
