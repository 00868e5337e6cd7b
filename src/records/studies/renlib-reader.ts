/** Reads the tree of a RenLib library. */
import { orRefusal, Refusal } from '../../errors/refusal';
import { isOnBoard } from '../../rules/point';
import { EMPTY_BOARD, TreeBuilder } from '../../study/tree-builder';
import type { PieceDecoder } from '../encoding';
import { unreadable } from '../record';
import { FLAGS, hasRenLibHeader, HEADER, LIB_SIZE, pointOfByte } from './renlib-format';
import { type LibNode, libNodes } from './renlib-nodes';
import { BYTES_PER_STEP, decodeComment, decodeString, guessEncoding } from './renlib-text';
import {
  addLabel,
  chooseRules,
  listWarnings,
  MAX_STUDY_NESTING,
  type ReadStudy,
  type Steps,
  type StudyHints,
  type StudyWarning,
  tooDeep,
} from './study-file';

class LibraryReader {
  readonly builder = new TreeBuilder(EMPTY_BOARD);
  readonly warnings = new Set<StudyWarning>();
  isComplete = false;
  /** For each sibling that is still to come, the place that it is played from. */
  private readonly branches: number[] = [];
  /** Real files flag their first node as having a sibling when it has none. */
  private mayLackSibling = false;

  constructor(
    private readonly bytes: Buffer,
    private readonly start: number,
    private readonly decoder: PieceDecoder,
  ) {}

  read(node: LibNode): void {
    const { builder, warnings, branches } = this;
    const { offset, flags } = node;
    const point = pointOfByte(node.point);
    if (point && !isOnBoard(point, LIB_SIZE))
      throw unreadable('broken_syntax', 'The library is damaged: a move is not on the board.');
    if (flags & (FLAGS.marked | FLAGS.startPosition)) warnings.add('marks_dropped');
    if (node.isCut) warnings.add('file_cut_off');
    if (flags & FLAGS.hasSibling && branches.push(builder.place) > MAX_STUDY_NESTING)
      throw tooDeep();
    if (offset === this.start) this.mayLackSibling = branches.length > 0;

    if (node.boardText)
      addLabel(builder, point, decodeString(node.boardText, this.decoder), warnings);
    const comment = decodeComment(node, this.decoder);
    const hasChild = !(flags & FLAGS.noChild) && node.end + 2 <= this.bytes.length;
    // A point flagged as no move is played all the same if its comment or children would be lost.
    // Without a point, the first node is the root and a later one is a pass.
    const isMove = point
      ? !(flags & FLAGS.noMove) || hasChild || comment !== ''
      : !(flags & FLAGS.noMove) && offset !== this.start;
    if (isMove) builder.play(point);
    builder.addComment(comment);
    if (!hasChild) this.endLine(node);
  }

  private endLine({ end }: LibNode): void {
    const { branches, bytes } = this;
    if (end + 2 > bytes.length) {
      if (branches.length > Number(this.mayLackSibling)) this.warnings.add('file_cut_off');
      return;
    }
    const place = branches.pop();
    if (branches.length === 0) this.mayLackSibling = false;
    if (place !== undefined) return this.builder.returnTo(place);
    this.isComplete = true;
    this.warnings.add('bytes_after_end');
  }
}

export function* readRenLib(file: Uint8Array, hints: StudyHints): Steps<ReadStudy> {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  const hasHeader = hasRenLibHeader(bytes);
  const start = hasHeader ? HEADER.length : 0;
  if (hasHeader && bytes.length < start + 2)
    throw unreadable(
      'cut_off',
      'The library ends before its first node. With curl, send it as --data-binary @file, since -d stops at a zero byte.',
    );
  const decoder = yield* guessEncoding(libNodes(bytes, start), bytes.length, hints.encoding);
  const reader = new LibraryReader(bytes, start, decoder);
  const { builder, warnings } = reader;
  let nextPause = 0;
  for (const node of libNodes(bytes, start)) {
    const fault = orRefusal(() => reader.read(node));
    if (fault instanceof Refusal) {
      if (!hasHeader && fault.code === 'unreadable_record') throw noLibrary();
      throw fault.reworded(`Byte ${node.offset}. ${fault.message}`);
    }
    if (reader.isComplete) break;
    if (node.end < nextPause) continue;
    nextPause = node.end + BYTES_PER_STEP;
    yield;
  }
  // Without a header, only a sound tree tells a library from any other file that starts with an "x".
  const isFlawed = warnings.has('file_cut_off') || warnings.has('bytes_after_end');
  if (!hasHeader && (isFlawed || builder.tree.nodeCount === 0)) throw noLibrary();
  if (decoder.isGuessed) warnings.add('encoding_guessed');
  return {
    title: null,
    rules: chooseRules(hints.rules, LIB_SIZE, 'renju', warnings),
    size: LIB_SIZE,
    setup: EMPTY_BOARD,
    tree: builder.tree,
    notes: builder.notes,
    warnings: listWarnings(warnings, builder.warnings),
  };
}

const noLibrary = (): Refusal =>
  unreadable(
    'no_tree',
    'The file starts like an old RenLib library, but it is damaged or is another kind of file. A study is read from SGF or RenLib.',
  );
