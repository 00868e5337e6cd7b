/** Writes a RenLib library, with its text in UTF-8. Each character of the output stands for one byte. */
import { Refusal } from '../../errors/refusal';
import { type Move, ROOT, type Visit } from '../../study/tree';
import type { NodeNotes } from '../../study/tree-notes';
import { BOARD_TEXT, END_OF_TITLE, FLAGS, HEADER, LIB_SIZE, pointByte } from './renlib-format';
import type { StudyOutline, StudyWriter } from './study-file';

export function checkFitsRenLib({ size, setup }: Omit<StudyOutline, 'tree'>): void {
  const refusal = (kind: 'unsupported_size' | 'has_start', cause: string): Refusal =>
    new Refusal('unrepresentable', `A RenLib library ${cause}. Use format=sgf.`, {
      kind,
      format: 'lib',
    });
  if (size !== LIB_SIZE)
    throw refusal('unsupported_size', `is for a 15x15 board, and this study is ${size}x${size}`);
  if (setup.black.length + setup.white.length > 0)
    throw refusal('has_start', 'starts from an empty board, and this study has start stones');
  if (setup.toMove !== 'black')
    throw refusal('has_start', 'starts with Black, and in this study White moves first');
}

/** A string ends with NUL, and is padded to an even length. */
function libString(text: string): string {
  const bytes = Buffer.from(text.replaceAll('\n', '\r\n')).toString('latin1');
  return bytes + (bytes.length % 2 === 0 ? '\0\0' : '\0');
}

function libNode(move: Move, flags: number, comment: string | null, boardText?: string): string {
  const allFlags = flags | (comment ? FLAGS.comment : 0) | (boardText ? FLAGS.extension : 0);
  return [
    String.fromCharCode(pointByte(move), allFlags),
    boardText ? String.fromCharCode(0, BOARD_TEXT) : '',
    // The title is left empty, so that a byte 08 in the comment is not taken for its end.
    comment ? libString(String.fromCharCode(END_OF_TITLE) + comment) : '',
    boardText ? libString(boardText) : '',
  ].join('');
}

export class RenLibWriter implements StudyWriter {
  /** A label on the point of a child is written with that child, and waits here until then. */
  private readonly boardTexts = new Map<number, string>();

  constructor(private readonly study: StudyOutline) {}

  write({ node }: Visit, { comment, labels }: NodeNotes): string {
    const { tree } = this.study;
    const children = labels.length > 0 ? tree.childrenOf(node) : [];
    const childAt = new Map(children.map((child) => [pointByte(tree.moveOf(child)), child]));
    // Any other label needs a child of its own, which is no move.
    const ownNodes = labels.filter(({ point, text }) => {
      const child = childAt.get(pointByte(point));
      if (child !== undefined) this.boardTexts.set(child, text);
      return child === undefined;
    });
    const hasChild = tree.hasChild(node);
    const flags =
      (tree.hasLaterSibling(node) ? FLAGS.hasSibling : 0) |
      (hasChild || ownNodes.length > 0 ? 0 : FLAGS.noChild);
    let bytes = libNode(tree.moveOf(node), flags, comment, this.boardTexts.get(node));
    this.boardTexts.delete(node);
    for (const [index, { point, text }] of ownNodes.entries()) {
      const sibling = hasChild || index < ownNodes.length - 1 ? FLAGS.hasSibling : 0;
      bytes += libNode(point, FLAGS.noMove | FLAGS.noChild | sibling, null, text);
    }
    return node === ROOT ? HEADER + bytes : bytes;
  }

  end(): string {
    return '';
  }
}
