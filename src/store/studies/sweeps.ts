/** Deletes, a small transaction at a time, the rows that nobody can reach any more. */
import {
  type Connection,
  type Dialect,
  failAsUnavailable,
  type Transaction,
} from '../database/connection';
import type { WriteQueue } from '../database/write-queue';
import { addToOutbox, type OutboxStore } from '../jobs/outbox-store';
import { childrenCondition, notesCondition } from './rows';

/** More than a node can have children, so that every batch gets somewhere. */
const NODES_PER_BATCH = 1000;
/** Fewer, because a note can be long. */
const NOTES_PER_BATCH = 200;
/** A long line has one node on each level, and should not cost a commit for each. */
const LEVELS_PER_BATCH = 10;

/** Each method gives whether it found anything to do. */
export class StudySweeps {
  constructor(
    private readonly connection: Connection,
    private readonly queue: WriteQueue,
    private readonly outbox: OutboxStore,
  ) {}

  /** Marks a study as deleted if a server began to write it before this time, and never finished. */
  async abandon(begunBefore: number): Promise<boolean> {
    const where = { state: 'writing', createdAt: { lt: begunBefore } };
    const found = await this.connection.reader.study.findFirst({ where }).catch(failAsUnavailable);
    if (!found) return false;
    await this.queue.transaction((tx) =>
      tx.study.updateMany({ where: { ...where, key: found.key }, data: { state: 'deleted' } }),
    );
    return true;
  }

  /** The study's own row goes last, so the work survives a crash. */
  async deletedStudy(): Promise<boolean> {
    const found = await this.connection.reader.study
      .findFirst({ where: { state: 'deleted' }, orderBy: [{ listed: 'asc' }, { key: 'asc' }] })
      .catch(failAsUnavailable);
    if (!found) return false;
    const studyKey = found.key;
    await this.queue.transaction(async (tx) => {
      const where = { studyKey };
      const nextNode = await tx.studyNode.findFirst({
        where,
        orderBy: { parent: 'asc' },
        skip: NODES_PER_BATCH,
      });
      const nextNote = await tx.studyNote.findFirst({
        where,
        orderBy: { number: 'asc' },
        skip: NOTES_PER_BATCH,
        select: { number: true },
      });
      await tx.studyNode.deleteMany({ where: { studyKey, parent: { lt: nextNode?.parent } } });
      await tx.studyNote.deleteMany({ where: { studyKey, number: { lt: nextNote?.number } } });
      if (!nextNode && !nextNote) await tx.study.deleteMany({ where: { key: studyKey } });
      return true;
    });
    return true;
  }

  /** An item of the outbox names nodes whose rows are gone, but not yet their notes and children. */
  async deletedBranch(): Promise<boolean> {
    const items = await this.outbox.oldest('sweep_nodes', 1);
    if (items.length === 0) return false;
    await this.outbox.consume(items, async (tx, [{ studyId, numbers }]) => {
      const study = await tx.study.findUnique({ where: { id: studyId } });
      if (study?.state !== 'ready') return;
      const rest = await sweepBelow(tx, this.connection.dialect, study.key, numbers);
      await addToOutbox(
        tx,
        'sweep_nodes',
        rest.map((numbers) => ({ studyId, numbers })),
      );
    });
    return true;
  }
}

/** Goes down level by level until it has done a batch's work, and gives the nodes still to be visited. */
async function sweepBelow(
  tx: Transaction,
  dialect: Dialect,
  studyKey: number,
  first: readonly number[],
): Promise<number[][]> {
  let numbers = [...first];
  let visited = 0;
  for (let level = 0; level < LEVELS_PER_BATCH && numbers.length > 0; level++) {
    visited += numbers.length;
    if (visited > NOTES_PER_BATCH) break;
    const areChildren = childrenCondition(dialect, studyKey, numbers);
    const children = await tx.$queryRawUnsafe<{ number: number | bigint }[]>(
      `SELECT "number" FROM "StudyNode" WHERE ${areChildren} LIMIT ${NODES_PER_BATCH + 1}`,
    );
    if (children.length > NODES_PER_BATCH) return inParts(numbers, Math.ceil(numbers.length / 2));
    await tx.$executeRawUnsafe(
      `DELETE FROM "StudyNote" WHERE ${notesCondition(dialect, studyKey, numbers)}`,
    );
    await tx.$executeRawUnsafe(`DELETE FROM "StudyNode" WHERE ${areChildren}`);
    numbers = children.map(({ number }) => Number(number));
  }
  return inParts(numbers, NOTES_PER_BATCH);
}

const inParts = (numbers: readonly number[], length: number): number[][] =>
  Array.from({ length: Math.ceil(numbers.length / length) }, (_, index) =>
    numbers.slice(index * length, (index + 1) * length),
  );
