/** From a file's bytes to its games. */
import { Refusal } from '../errors/refusal';
import { refuseBinary } from './binary-files';
import { c5 } from './codecs/c5';
import { json } from './codecs/json';
import { playok } from './codecs/playok';
import { pos } from './codecs/pos';
import { BARE_PSQ, psq } from './codecs/psq';
import { rif } from './codecs/rif';
import { sgf } from './codecs/sgf';
import { type Bytes, decodeFile } from './encoding';
import { type Entries, type Format, FORMATS, type Hints, unreadable } from './record';

export const CODECS = { sgf, psq, pos, rif, json, playok, c5 };

const HEAD_LENGTH = 64 * 1024;

export interface RecordFile {
  readonly format: Format;
  readonly isEncodingGuessed: boolean;
  /** Reads the games from the start each time. If an error stops the reading, it is the last entry. */
  entries(): Entries;
}

export function readRecords(bytes: Bytes, hints: Hints): RecordFile {
  const file = decodeFile(bytes, hints.encoding);
  let head = '';
  for (const chunk of file.text()) if ((head += chunk).length >= HEAD_LENGTH) break;
  if (head.length < HEAD_LENGTH && head.trim() === '')
    throw unreadable('empty_file', 'The file is empty.');
  refuseBinary(head, file.mediaType);
  const format = hints.format ?? detectFormat(head);
  return {
    format,
    isEncodingGuessed: file.isGuessed,
    entries: () => stopAtFirstError(CODECS[format].read(file.text(), hints)),
  };
}

export const bytesOf =
  (buffer: Uint8Array): Bytes =>
  () => [buffer];

export const noGameFound = (): Refusal =>
  unreadable(
    'no_game',
    'No game was found. The formats read are SGF, Piskvork psq, move lists such as "h8 i9 j10", PlayOK text, renju.net XML, C5 and our JSON.',
  );

/** The earliest signature wins, because a name or a comment may look like another format. */
function detectFormat(head: string): Format {
  const marked = FORMATS.filter((format) => format !== 'pos')
    .map((format) => ({ format, at: head.search(CODECS[format].signature) }))
    .filter(({ at }) => at >= 0);
  if (marked.length > 0) return marked.sort((a, b) => a.at - b.at)[0].format;
  if (/\0[^\0]/.test(head))
    throw unreadable('binary_file', 'This is a binary file, not a game record.');
  if (BARE_PSQ.test(head)) return 'psq';
  if (pos.signature.test(head)) return 'pos';
  throw noGameFound();
}

function* stopAtFirstError(entries: Entries): Entries {
  try {
    yield* entries;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    yield error.reworded(`${error.message} The rest of the file was not read.`);
  }
}
