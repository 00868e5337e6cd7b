/** Studies from SGF and RenLib files. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { readStudies } from '../../records/studies/read';
import type { ReadStudy, StudyHints, StudyWarning } from '../../records/studies/study-file';
import { makePoint } from '../../rules/point';
import type { NewNode } from '../../store/studies/new-studies';
import { packMove } from '../../study/packed-move';
import type { StudySettings } from '../../study/study';
import { ROOT } from '../../study/tree';
import type { Creator } from '../games/seat-accounts';
import { KeyedQueue } from '../keyed-queue';
import type { NewStudies, StudyRequest } from './create';

/** Room for a million moves in SGF, each with a label or a few words. */
export const MAX_STUDY_FILE_BYTES = 32 * 1024 * 1024;
/** A file's trees take several times its size in memory, so larger ones are imported one at a time. */
const LARGE_FILE_BYTES = 64 * 1024;
const DEFAULT_TITLE = 'Imported study';

export interface StudyImportOptions
  extends StudyHints, Partial<Pick<StudySettings, 'title' | 'visibility'>> {
  readonly creator: Creator;
  /** Throws to stop the import, if nobody is left to receive the studies' tokens. */
  readonly checkWanted: () => void;
}

export interface ImportedStudy {
  readonly id: string;
  readonly title: string;
  readonly nodeCount: number;
  readonly token: string;
  readonly warnings: readonly StudyWarning[];
}

export class StudyImports {
  private readonly queue = new KeyedQueue();

  constructor(private readonly newStudies: NewStudies) {}

  import(bytes: Uint8Array, options: StudyImportOptions): Promise<ImportedStudy[]> {
    const run = (): Promise<ImportedStudy[]> => this.importFile(bytes, options);
    return bytes.length > LARGE_FILE_BYTES ? this.queue.run('large file', run) : run();
  }

  /** The whole file is read first, so a fault in it is found before anything is stored. */
  private async importFile(
    bytes: Uint8Array,
    options: StudyImportOptions,
  ): Promise<ImportedStudy[]> {
    const trees = await this.read(bytes, options);
    const requests = trees.map((tree) => requestOf(tree, options));
    const created = await this.newStudies.createAll(requests, options.creator);
    return created.map(({ id, title, nodeCount, token }, index) => {
      return { id, title, nodeCount, token, warnings: trees[index].warnings };
    });
  }

  /** Imports take turns at their steps, so that eight of them delay a live move no more than one does. */
  private async read(bytes: Uint8Array, options: StudyImportOptions): Promise<ReadStudy[]> {
    const steps = readStudies(bytes, options);
    for (;;) {
      options.checkWanted();
      const { done, value } = await this.queue.run('step', () =>
        nextTurn().then(() => steps.next()),
      );
      if (done) return value;
    }
  }
}

function requestOf(read: ReadStudy, options: StudyImportOptions): StudyRequest {
  const { rules, size, setup } = read;
  const [black, white] = [setup.black, setup.white].map((stones) =>
    stones.map((point) => makePoint(point, size)),
  );
  return {
    title: options.title ?? read.title ?? DEFAULT_TITLE,
    visibility: options.visibility,
    rules,
    size,
    start: { black, white, toMove: setup.toMove },
    nodes: nodesOf(read, options.checkWanted),
  };
}

function* nodesOf({ tree, notes, size }: ReadStudy, checkWanted: () => void): Generator<NewNode> {
  const branchSizes = tree.branchSizes();
  for (let node = ROOT; node <= tree.nodeCount; node++) {
    checkWanted();
    const { comment, labels } = notes.of(node);
    yield {
      number: node,
      parent: tree.parentOf(node),
      move: packMove(tree.moveOf(node)),
      nodeCount: branchSizes[node],
      comment,
      labels: labels.map(({ point, text }) => ({ point: makePoint(point, size), text })),
    };
  }
}
