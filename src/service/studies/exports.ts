/**
 * Studies as SGF and RenLib files. The moves are loaded whole, at about 24 bytes each. The notes can
 * be far larger, so they are read a page at a time, as the file is sent. Those reads are no
 * snapshot, so an export fails if the study's version has changed by its end.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { overloaded } from '../../errors/refusal';
import type { StudyFormat, StudyOutline } from '../../records/studies/study-file';
import { STUDY_CODECS } from '../../records/studies/write';
import { parsePoint } from '../../rules/point';
import type { Store } from '../../store/store';
import type { StoredStudy } from '../../store/studies/rows';
import { unpackMove } from '../../study/packed-move';
import { changedDuringExport } from '../../study/refusals';
import { NO_NOTE, type Study } from '../../study/study';
import { MoveTree, ROOT, type Visit } from '../../study/tree';
import { KeyedQueue } from '../keyed-queue';
import type { Studies } from './studies';

export const MAX_STUDY_EXPORTS_AT_ONCE = 8;
/** Loading takes more memory than the loaded tree does, so larger studies are loaded one at a time. */
const LARGE_STUDY_NODES = 20_000;
const NODES_PER_CHUNK = 200;
/** In code points. Most file systems allow a name 255 bytes. */
const FILE_NAME_LENGTH = 60;

export interface StudyFile {
  readonly fileName: string;
  readonly mediaType: string;
  /** Does no work until it is read, and ends early once `signal` aborts. */
  chunks(signal: AbortSignal): AsyncGenerator<Buffer>;
}

interface LoadedMoves {
  readonly tree: MoveTree;
  /** For each of the tree's nodes, its number in the store. */
  readonly numbers: readonly number[];
}

export class StudyExports {
  private running = 0;
  private readonly loads = new KeyedQueue();

  constructor(
    private readonly store: Store,
    private readonly studies: Studies,
  ) {}

  async open(id: string, format: StudyFormat): Promise<StudyFile> {
    const stored = await this.studies.require(id);
    const { mediaType, check } = STUDY_CODECS[format];
    check?.(outlineOf(stored.study));
    return {
      fileName: `${fileNameOf(stored.study.title)}.${format}`,
      mediaType,
      chunks: (signal) => this.chunksInSlot(stored, format, signal),
    };
  }

  private async *chunksInSlot(
    stored: StoredStudy,
    format: StudyFormat,
    signal: AbortSignal,
  ): AsyncGenerator<Buffer> {
    if (this.running >= MAX_STUDY_EXPORTS_AT_ONCE)
      throw overloaded('studies are being exported', MAX_STUDY_EXPORTS_AT_ONCE);
    this.running++;
    try {
      const load = (): Promise<LoadedMoves> => this.loadMoves(stored.key, signal);
      const isLarge = stored.study.nodeCount > LARGE_STUDY_NODES;
      const moves = await (isLarge ? this.loads.run('large study', load) : load());
      yield* this.chunks(stored, moves, format, signal);
    } finally {
      this.running--;
    }
  }

  private async loadMoves(key: number, signal: AbortSignal): Promise<LoadedMoves> {
    const tree = new MoveTree();
    const numbers = [ROOT];
    const nodes = new Map([[ROOT, ROOT]]);
    for await (const page of this.store.studies.nodePages(key)) {
      if (signal.aborted) break;
      for (const { parent, move, number } of page) {
        const parentNode = nodes.get(parent);
        // It is in a deleted branch that waits to be swept.
        if (parentNode === undefined) continue;
        nodes.set(number, tree.addChild(parentNode, unpackMove(move)));
        numbers.push(number);
      }
    }
    return { tree, numbers };
  }

  private async *chunks(
    { key, study }: StoredStudy,
    { tree, numbers }: LoadedMoves,
    format: StudyFormat,
    signal: AbortSignal,
  ): AsyncGenerator<Buffer> {
    const { Writer, encoding } = STUDY_CODECS[format];
    const writer = new Writer({ ...outlineOf(study), tree });
    for (const visits of inChunks(tree.preorder())) {
      if (signal.aborted) return;
      const wanted = visits.map(({ node }) => numbers[node]);
      const notes = await this.store.studies.notes(key, wanted);
      const pieces = visits.map((visit, index) => {
        const { comment, labels } = notes.get(wanted[index]) ?? NO_NOTE;
        const placed = labels.map(({ point, text }) => ({
          point: parsePoint(point, study.size),
          text,
        }));
        return writer.write(visit, { comment, labels: placed });
      });
      // Until the first bytes are sent, the caller can still be told why.
      if (visits[0].node === ROOT) await this.checkUnchanged(study);
      yield Buffer.from(pieces.join(''), encoding);
      await nextTurn();
    }
    await this.checkUnchanged(study);
    yield Buffer.from(writer.end(), encoding);
  }

  /** Throws if the study has been changed or deleted since it was read. */
  private async checkUnchanged(study: Study): Promise<void> {
    const { version } = await this.studies.study(study.id);
    if (version !== study.version) throw changedDuringExport(version);
  }
}

function* inChunks(visits: Iterable<Visit>): Generator<Visit[]> {
  let chunk: Visit[] = [];
  for (const visit of visits) {
    if (chunk.push(visit) < NODES_PER_CHUNK) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}

function outlineOf({ title, rules, size, start }: Study): Omit<StudyOutline, 'tree'> {
  const [black, white] = [start.black, start.white].map((stones) =>
    stones.map((point) => parsePoint(point, size)),
  );
  return { title, rules, size, setup: { black, white, toMove: start.toMove } };
}

/** Only a title's words are kept, since a header, a shell or a file system may give any sign a meaning. */
function fileNameOf(title: string): string {
  const words = title.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ['study'];
  return [...words.join('-')].slice(0, FILE_NAME_LENGTH).join('');
}
