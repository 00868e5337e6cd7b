/**
 * RenLib's `.lib`: a header, and then the nodes of a 15x15 tree in preorder. A node is a point byte
 * and a flag byte, and then its extension bytes, its comment and its board text, if it has them.
 */
import type { Point } from '../../rules/point';

export const LIB_SIZE = 15;
/** Version 3.4, which has board text. Here as in the writer, each character stands for one byte. */
export const HEADER = `\xffRenLib\xff\x03\x04${'\xff'.repeat(10)}`;
const SIGNATURE_LENGTH = 8;
/** The oldest files have no header, and start with the centre point. */
export const OLDEST_FIRST_BYTE = 0x78;

export const FLAGS = {
  /** A sibling follows this node's subtree. */
  hasSibling: 0x80,
  noChild: 0x40,
  oldComment: 0x20,
  marked: 0x10,
  comment: 0x08,
  startPosition: 0x04,
  /** The node is there only to carry board text. */
  noMove: 0x02,
  extension: 0x01,
} as const;
/** A bit of the second extension byte. */
export const BOARD_TEXT = 0x01;
/** Parts a comment's title from its body. */
export const END_OF_TITLE = 0x08;

export const hasRenLibHeader = (bytes: Uint8Array): boolean =>
  String.fromCharCode(...bytes.subarray(0, SIGNATURE_LENGTH)) === HEADER.slice(0, SIGNATURE_LENGTH);

/** The root and a pass are 0. */
export const pointByte = (point: Point | null): number =>
  point ? ((point.row - 1) << 4) | point.col : 0;

export const pointOfByte = (byte: number): Point | null =>
  byte === 0 ? null : { row: (byte >> 4) + 1, col: byte & 15 };
