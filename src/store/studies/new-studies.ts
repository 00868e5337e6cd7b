/**
 * Stores new studies of any size, in transactions small enough that moves pass between them. The
 * studies stay hidden until the last transaction shows them all at once.
 */
import { MAX_NODES } from '../../study/limits';
import { tooManyNodes } from '../../study/refusals';
import type { Note, StudySettings } from '../../study/study';
import { type Dialect, type Transaction, unavailable } from '../database/connection';
import { insertStatement, rowsStatement, type Statement } from '../database/json-rows';
import type { WriteQueue } from '../database/write-queue';
import {
  makeNoteColumns,
  type NodeRow,
  type NoteRow,
  parseStudy,
  ROOT,
  type StoredStudy,
  type StudyRow,
} from './rows';

const ROWS_PER_BATCH = 600;
/** In a batch, this much of a comment counts as one more row, and a new study as this many rows. */
const CHARACTERS_PER_ROW = 200;
const ROWS_PER_STUDY = 20;

/** Siblings are shown in the order of their numbers. */
export interface NewNode extends Partial<Note> {
  /** From 1, and higher than its parent's. A node with the number 0 gives the root's note alone. */
  readonly number: number;
  readonly parent: number;
  /** As `packMove` gives it. */
  readonly move: number;
  /** This node and all below it. */
  readonly nodeCount: number;
}

export interface NewStudy extends StudySettings {
  readonly id: string;
  readonly owner: string | null;
  readonly tokenHash: string;
  /** It is read once, a batch at a time, so it may be a generator. */
  readonly nodes: Iterable<NewNode>;
}

/** The part of one study that one transaction writes. */
interface Part {
  readonly study: NewStudy;
  readonly nodes: NewNode[];
}

export class StudyInserts {
  private readonly insertNodes: Statement<NodeRow>;
  private readonly insertNotes: Statement<NoteRow>;
  private readonly lockWriting: Statement<{ key: number }, object>;
  private readonly publish: Statement<{ key: number }>;

  constructor(
    dialect: Dialect,
    private readonly queue: WriteQueue,
  ) {
    this.insertNodes = insertStatement(dialect, 'StudyNode');
    this.insertNotes = insertStatement(dialect, 'StudyNote');
    const isWriting = (given: string): string =>
      `"key" ${dialect.isOneOf(given)} AND "state" = 'writing'`;
    this.lockWriting = rowsStatement(
      dialect,
      'Study',
      ['key'],
      (given) =>
        `SELECT "key" FROM "Study" WHERE ${isWriting(given)} ORDER BY "key" ${dialect.lockRows}`,
    );
    this.publish = rowsStatement(
      dialect,
      'Study',
      ['key'],
      (given) => `UPDATE "Study" SET "state" = 'ready' WHERE ${isWriting(given)}`,
    );
  }

  /** All of them, or none. What a failure leaves behind is swept. */
  async insert(studies: Iterable<NewStudy>, now: number): Promise<StoredStudy[]> {
    const rows = new Map<string, StudyRow>();
    try {
      let batch: Part[] = [];
      let weight = 0;
      for (const study of studies) {
        batch.push({ study, nodes: [] });
        weight += ROWS_PER_STUDY;
        const flush = async (next: Part[]): Promise<void> => {
          await this.write(batch, rows, now, false);
          [batch, weight] = [next, 0];
        };
        let nodeCount = 0;
        for (const node of study.nodes) {
          if (node.number !== ROOT && ++nodeCount > MAX_NODES) throw tooManyNodes(nodeCount);
          if (weight >= ROWS_PER_BATCH) await flush([{ study, nodes: [] }]);
          batch[batch.length - 1].nodes.push(node);
          weight +=
            1 + (node.labels?.length ?? 0) + (node.comment?.length ?? 0) / CHARACTERS_PER_ROW;
        }
        if (weight >= ROWS_PER_BATCH) await flush([]);
      }
      await this.write(batch, rows, now, true);
    } catch (error) {
      // If this fails too, they are swept when they are old enough to count as abandoned.
      await this.discard([...rows.values()]).catch(() => {});
      throw error;
    }
    return [...rows.values()].map(parseStudy);
  }

  /** Keeps `rows` up to date, but only after the commit, since a transaction may be run again. */
  private async write(
    batch: readonly Part[],
    rows: Map<string, StudyRow>,
    now: number,
    isLast: boolean,
  ): Promise<void> {
    const begun = isLast
      ? [...rows.values()]
      : batch.flatMap(({ study }) => rows.get(study.id) ?? []);
    const written = await this.queue.transaction(async (tx) => {
      if ((await this.lockWriting(tx, begun)).length < begun.length) return null;
      const changed: StudyRow[] = [];
      for (const part of batch)
        changed.push(await this.writePart(tx, part, rows.get(part.study.id), now));
      if (isLast) await this.publish(tx, [...begun, ...changed]);
      return changed;
    });
    if (!written) throw unavailable(new Error('a study took so long to store that it was swept'));
    for (const row of written) rows.set(row.id, row);
  }

  private async writePart(
    tx: Transaction,
    { study, nodes }: Part,
    before: StudyRow | undefined,
    now: number,
  ): Promise<StudyRow> {
    const moves = nodes.filter(({ number }) => number !== ROOT);
    const counts = {
      nodeCount: (before?.nodeCount ?? 0) + moves.length,
      lastNumber: Math.max(before?.lastNumber ?? ROOT, ...moves.map(({ number }) => number)),
    };
    const row = before
      ? await tx.study.update({ where: { key: before.key }, data: counts })
      : await tx.study.create({ data: { ...firstColumns(study, now), ...counts } });
    const studyKey = row.key;
    await this.insertNodes(
      tx,
      moves.map(({ parent, move, number, nodeCount }) => ({
        studyKey,
        parent,
        move,
        number,
        nodeCount,
        promotedIn: 0,
      })),
    );
    await this.insertNotes(
      tx,
      nodes.flatMap((node) => {
        const columns = makeNoteColumns(node);
        return columns ? { studyKey, number: node.number, ...columns } : [];
      }),
    );
    return row;
  }

  private async discard(rows: readonly StudyRow[]): Promise<void> {
    const perBatch = ROWS_PER_BATCH / 2;
    for (let from = 0; from < rows.length; from += perBatch) {
      const key = { in: rows.slice(from, from + perBatch).map((row) => row.key) };
      await this.queue.transaction((tx) =>
        tx.study.updateMany({ where: { key, state: 'writing' }, data: { state: 'deleted' } }),
      );
    }
  }
}

const firstColumns = (
  { id, title, rules, size, start, visibility, owner, tokenHash }: NewStudy,
  now: number,
): Omit<StudyRow, 'key' | 'nodeCount' | 'lastNumber'> => ({
  id,
  state: 'writing',
  title,
  rules,
  size,
  start: JSON.stringify(start),
  listed: visibility === 'public',
  owner,
  tokenHash,
  version: 0,
  createdAt: BigInt(now),
  updatedAt: BigInt(now),
});
