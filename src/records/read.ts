/** From a file's bytes to its games. */
import { Refusal } from '../errors/refusal';
import { refuseBinary } from './binary-files';
import { c5 } from './codecs/c5';
import { json } from './codecs/json';
import { hasLinkWithMoves, link, linksIn, linkWithoutMoves } from './codecs/link';
import { playok } from './codecs/playok';
import { pos } from './codecs/pos';
import { parseLine } from './codecs/pos-line';
import { BARE_PSQ, psq } from './codecs/psq';
import { rif } from './codecs/rif';
import { sav } from './codecs/sav';
import { sgf } from './codecs/sgf';
import { type Bytes, type DecodedFile, decodeFile } from './encoding';
import { plainText } from './move-tokens';
import { type Entries, type Format, FORMATS, type Hints, unreadable } from './record';

export const CODECS = { sgf, psq, pos, rif, json, playok, c5, link, sav };

/** These have no mark of their own, and text around another format's record may look like them. */
const UNMARKED: readonly Format[] = ['pos', 'link', 'sav'];
/** The oldest libraries have no header to know them by, and may even pass for UTF-16. */
const IF_LIBRARY = 'A RenLib library goes to POST /studies/import.';
const HEAD_LENGTH = 64 * 1024;

export interface RecordFile {
  readonly format: Format;
  readonly isEncodingGuessed: boolean;
  /** Reads the games from the start each time. If an error stops the reading, it is the last entry. */
  entries(): Entries;
}

export function readRecords(bytes: Bytes, hints: Hints): RecordFile {
  const file = decodeFile(bytes, hints.encoding);
  const head = headOf(file);
  refuseBinary(head, file.mediaType);
  const format = hints.format ?? detectFormat(head);
  return {
    format,
    isEncodingGuessed: file.isGuessed,
    entries: () => stopAtFirstError(CODECS[format].read(file.text(), hints)),
  };
}

/** The start of a file's text. An empty file is refused. */
export function headOf(file: DecodedFile): string {
  let head = '';
  for (const chunk of file.text()) if ((head += chunk).length >= HEAD_LENGTH) return head;
  if (head.trim() === '') throw unreadable('empty_file', 'The file is empty.');
  return head;
}

export const bytesOf =
  (buffer: Uint8Array): Bytes =>
  () => [buffer];

export const noGameFound = (): Refusal =>
  unreadable(
    'no_game',
    `No game was found. The formats read are SGF, Piskvork psq, move lists such as "h8 i9 j10", PlayOK text, renju.net XML, C5, Yixin .sav, links that hold moves, and our JSON. ${IF_LIBRARY}`,
  );

/** The earliest signature wins, because a name or a comment may look like another format. */
function detectFormat(head: string): Format {
  const marked = FORMATS.filter((format) => !UNMARKED.includes(format))
    .map((format) => ({ format, at: head.search(CODECS[format].signature) }))
    .filter(({ at }) => at >= 0);
  if (marked.length > 0) return marked.sort((a, b) => a.at - b.at)[0].format;
  if (/\0[^\0]/.test(head))
    throw unreadable('binary_file', `This is a binary file, not a game record. ${IF_LIBRARY}`);
  if (sav.signature.test(head)) return 'sav';
  if (BARE_PSQ.test(head)) return 'psq';
  if (link.signature.test(head)) return detectAroundLinks(head);
  if (pos.signature.test(plainText(head))) return 'pos';
  throw noGameFound();
}

/** A link above a list of moves is only its title. */
function detectAroundLinks(head: string): Format {
  const isInLinks = hasLinkWithMoves(head);
  const isWhole = head.length < HEAD_LENGTH;
  // The last line of a longer file is cut short, and a sentence around a link may name a few points.
  const lines = head
    .split(/[\r\n]+/)
    .slice(0, isWhole ? undefined : -1)
    .filter((text) => !(isInLinks && link.signature.test(text)))
    .flatMap((text) => parseLine({ number: 0, text: text.trim() }) ?? []);
  const stones = lines.flatMap(({ tokens }) => tokens).filter(({ text }) => /[a-z]\d/.test(text));
  if (stones.length > (isInLinks ? 1 : 0)) return 'pos';
  if (isInLinks || !isWhole) return 'link';
  throw linkWithoutMoves(linksIn(head)[0]);
}

function* stopAtFirstError(entries: Entries): Entries {
  try {
    yield* entries;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    yield error.reworded(`${error.message} The rest of the file was not read.`);
  }
}
