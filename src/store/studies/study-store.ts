import { orThrow, Refusal } from '../../errors/refusal';
import { checkVersion, studyNotFound } from '../../study/refusals';
import type { Note, Study, StudySettings } from '../../study/study';
import { type Connection, failAsUnavailable, type Transaction } from '../database/connection';
import { decodeKeyCursor, encodeCursor } from '../database/cursors';
import type { WriteQueue } from '../database/write-queue';
import type { OutboxStore } from '../jobs/outbox-store';
import { type NewStudy, StudyInserts } from './new-studies';
import { type NodeEdit, NodeEdits } from './node-edits';
import { nodePages, notesOf } from './pages';
import { readNode, type StoredNode } from './path-queries';
import { type NodeRow, parseStudy, type StoredStudy, type StudyRow } from './rows';
import { StudySweeps } from './sweeps';

export interface StudyQuery {
  /** That account's studies, listed or not. Without it, everyone's listed ones. */
  readonly owner?: string;
  readonly limit: number;
  readonly cursor?: string;
}

export interface StudyPage {
  readonly studies: readonly Study[];
  readonly nextCursor: string | null;
}

export interface Change {
  readonly key: number;
  /** The versions at which the change may be made. Without them, at any. */
  readonly ifMatch?: readonly number[];
  readonly now: number;
}

export type StudyEdit = Partial<Pick<StudySettings, 'title' | 'visibility'>>;

export class StudyStore {
  readonly sweeps: StudySweeps;
  private readonly inserts: StudyInserts;
  private readonly edits: NodeEdits;

  constructor(
    private readonly connection: Connection,
    private readonly queue: WriteQueue,
    outbox: OutboxStore,
  ) {
    this.sweeps = new StudySweeps(connection, queue, outbox);
    this.inserts = new StudyInserts(connection.dialect, queue);
    this.edits = new NodeEdits(connection.dialect);
  }

  insert(studies: Iterable<NewStudy>, now: number): Promise<StoredStudy[]> {
    return this.inserts.insert(studies, now);
  }

  async find(id: string): Promise<StoredStudy | null> {
    const { reader } = this.connection;
    const row = await reader.study.findUnique({ where: { id } }).catch(failAsUnavailable);
    return row?.state === 'ready' ? parseStudy(row) : null;
  }

  /** Newest first. */
  async list({ owner, limit, cursor }: StudyQuery): Promise<StudyPage> {
    const key = cursor === undefined ? undefined : { lt: decodeKeyCursor(cursor) };
    const rows = await this.connection.reader.study
      .findMany({
        where: { state: 'ready', key, ...(owner === undefined ? { listed: true } : { owner }) },
        orderBy: { key: 'desc' },
        take: limit + 1,
      })
      .catch(failAsUnavailable);
    return {
      studies: rows.slice(0, limit).map((row) => parseStudy(row).study),
      nextCursor: rows.length > limit ? encodeCursor(String(rows[limit - 1].key)) : null,
    };
  }

  node(key: number, path: readonly number[]): Promise<StoredNode | null> {
    return readNode(this.connection.reader, key, path).catch(failAsUnavailable);
  }

  nodePages(key: number): AsyncGenerator<NodeRow[]> {
    return nodePages(this.connection.reader, key);
  }

  notes(key: number, numbers: readonly number[]): Promise<Map<number, Note>> {
    return notesOf(this.connection, key, numbers);
  }

  edit(change: Change, { title, visibility }: StudyEdit): Promise<Study> {
    const listed = visibility && visibility === 'public';
    return this.change(change, async (_tx, _row, save) => save({ title, listed }));
  }

  putNode(change: Change, path: readonly number[], edit: NodeEdit): Promise<StoredNode> {
    return this.change(change, async (tx, row, save) => {
      const counts = await this.edits.put(tx, row, path, edit);
      if (counts instanceof Refusal) return counts;
      await save(counts);
      return (await readNode(tx, row.key, path))!;
    });
  }

  removeNode(change: Change, path: readonly number[]): Promise<Study> {
    return this.change(change, async (tx, row, save) => {
      const counts = await this.edits.remove(tx, row, path);
      return counts instanceof Refusal ? counts : save(counts);
    });
  }

  /** Hides the study at once. Its rows are swept later. */
  async remove(change: Change): Promise<void> {
    await this.change(change, (_tx, _row, save) => save({ state: 'deleted' }));
  }

  /**
   * Runs `work` with the study's row locked, which puts all servers' changes in one order. `work`
   * either refuses before it writes anything, or calls `save`, which makes the next version.
   */
  private async change<T>(
    { key, ifMatch, now }: Change,
    work: (
      tx: Transaction,
      row: StudyRow,
      save: (columns: Partial<StudyRow>) => Promise<Study>,
    ) => Promise<T | Refusal>,
  ): Promise<T> {
    const attempt = async (tx: Transaction): Promise<T | Refusal> => {
      const { lockRows } = this.connection.dialect;
      await tx.$queryRawUnsafe(`SELECT "key" FROM "Study" WHERE "key" = ${key} ${lockRows}`);
      const row = await tx.study.findUnique({ where: { key } });
      if (row?.state !== 'ready') return studyNotFound();
      const conflict = checkVersion(row.version, ifMatch);
      if (conflict) return conflict;
      return work(tx, row, async (columns) => {
        const data = { ...columns, version: row.version + 1, updatedAt: now };
        return parseStudy(await tx.study.update({ where: { key }, data })).study;
      });
    };
    // A refusal is not thrown inside the transaction, where it would count as the database's failure.
    let outcome!: T | Refusal;
    await this.queue.transaction(async (tx) =>
      (outcome = await attempt(tx)) instanceof Refusal ? null : true,
    );
    return orThrow(outcome);
  }
}
