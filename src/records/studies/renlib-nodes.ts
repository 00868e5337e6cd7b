/** Splits a RenLib file into its nodes. Their text stays as bytes, since its encoding is not known yet. */
import { BOARD_TEXT, FLAGS } from './renlib-format';

export interface LibNode {
  /** Where it starts in the file, and where the next one does. */
  readonly offset: number;
  readonly end: number;
  readonly point: number;
  readonly flags: number;
  readonly comment: Buffer | null;
  readonly boardText: Buffer | null;
  /** Whether the file ends in the middle of it. */
  readonly isCut: boolean;
}

/** An odd byte at the end of the file is passed over, as real files have one. */
export function* libNodes(bytes: Buffer, start: number): Generator<LibNode> {
  let at = start;
  let isCut = false;

  /** A string fills whole pairs of bytes. */
  function take(end: number, keepsLast: boolean): Buffer {
    isCut ||= end < 0;
    const text = bytes.subarray(at, end < 0 ? bytes.length : end + Number(keepsLast));
    at = end < 0 ? bytes.length : end + 2 - ((end - at) % 2);
    return text;
  }
  const takeString = (): Buffer => take(bytes.indexOf(0, at), false);

  /** An old comment's last character has its high bit set. */
  function takeOldComment(): Buffer {
    let end = at;
    while (end < bytes.length && bytes[end] < 0x80) end++;
    return take(end < bytes.length ? end : -1, true);
  }

  while (at + 2 <= bytes.length) {
    const offset = at;
    const point = bytes[at++];
    const flags = bytes[at++];
    let hasBoardText = false;
    if (flags & FLAGS.extension) {
      hasBoardText = (bytes[at + 1] & BOARD_TEXT) !== 0;
      at += 2;
      isCut = at > bytes.length;
    }
    let comment: Buffer | null = null;
    if (flags & FLAGS.oldComment) comment = takeOldComment();
    else if (flags & FLAGS.comment) comment = takeString();
    const boardText = hasBoardText ? takeString() : null;
    yield { offset, end: at, point, flags, comment, boardText, isCut };
  }
}
