/** From a file's bytes to its trees. */
import { refuseBinary } from '../binary-files';
import { sgf } from '../codecs/sgf';
import { decodeFile } from '../encoding';
import { bytesOf, headOf } from '../read';
import { unreadable } from '../record';
import { hasRenLibHeader, OLDEST_FIRST_BYTE } from './renlib-format';
import { readRenLib } from './renlib-reader';
import { readSgfTrees } from './sgf-reader';
import type { ReadStudy, Steps, StudyHints } from './study-file';

/** Reads every tree of an SGF or RenLib file. If any cannot be read, the whole file is refused. */
export function* readStudies(bytes: Uint8Array, hints: StudyHints): Steps<ReadStudy[]> {
  // Text before an SGF may start with an "x", which is also how the oldest libraries start.
  const isOldLibrary =
    bytes[0] === OLDEST_FIRST_BYTE &&
    !sgf.signature.test(Buffer.from(bytes.subarray(0, 256)).toString('latin1'));
  if (hasRenLibHeader(bytes) || isOldLibrary) return [yield* readRenLib(bytes, hints)];

  const file = decodeFile(bytesOf(bytes), hints.encoding, bytes.length);
  yield;
  const head = headOf(file);
  // A comment may hold any character, and so make an SGF look like something else.
  if (!head.startsWith('(;')) refuseBinary(head, file.mediaType);
  const studies = yield* readSgfTrees(file, hints, bytes.includes(0x0a));
  if (studies.length > 0) return studies;
  throw unreadable('no_tree', 'No tree of moves was found. A study is read from SGF or RenLib.');
}
