/**
 * Decodes a file's bytes to text. If the bytes are valid UTF-8 or look like UTF-16, any encoding
 * that the file declares is ignored.
 */
import { isUtf8 } from 'node:buffer';
import { unreadable } from './record';

/** Gives the file from its start each time it is called. */
export type Bytes = () => Iterable<Uint8Array>;

const BLOCK_BYTES = 16 * 1024;
const DECLARATION = /CA\s{0,9}\[([\w -]{2,20})\]|<\?xml[^>]{1,99}encoding=["']([\w-]{2,20})/i;
const ARCHIVE = /^(PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!)/; // eslint-disable-line no-control-regex

export function* decode(bytes: Bytes, encoding: string): Generator<string> {
  const decoder = new TextDecoder(encoding);
  for (const block of blocksOf(bytes)) yield decoder.decode(block, { stream: true });
  yield decoder.decode();
}

export function encodingOf(bytes: Bytes): string {
  const [first = Buffer.alloc(0)] = blocksOf(bytes);
  const head = first.toString('latin1');
  if (ARCHIVE.test(head))
    throw unreadable(
      'archive',
      'This is a compressed archive. Unpack it, and import the files in it.',
    );
  if (head.startsWith('\xff\xfe') || /^([^\0]\0){2}/.test(head)) return 'utf-16le';
  if (head.startsWith('\xfe\xff') || /^(\0[^\0]){2}/.test(head)) return 'utf-16be';
  if (head.startsWith('\xef\xbb\xbf')) return 'utf-8';

  const sample = firstNotUtf8(bytes);
  if (!sample) return 'utf-8';
  const [, inSgf, inXml] = DECLARATION.exec(head) ?? [];
  const declared = knownEncoding(inSgf ?? inXml ?? '');
  return declared && !declared.startsWith('utf') ? declared : guessEncoding(sample);
}

/** Blocks of one size, so that no guess depends on how the bytes arrived. */
function* blocksOf(bytes: Bytes): Generator<Buffer> {
  let rest = Buffer.alloc(0);
  for (const chunk of bytes()) {
    rest =
      rest.length > 0
        ? Buffer.concat([rest, chunk])
        : Buffer.from(chunk.buffer as ArrayBuffer, chunk.byteOffset, chunk.length);
    for (; rest.length >= BLOCK_BYTES; rest = rest.subarray(BLOCK_BYTES))
      yield rest.subarray(0, BLOCK_BYTES);
  }
  if (rest.length > 0) yield rest;
}

/** The first block that is not UTF-8. A last character that was cut off is no evidence. */
function firstNotUtf8(bytes: Bytes): Buffer | null {
  let carried = Buffer.alloc(0);
  for (const block of blocksOf(bytes)) {
    const joined = Buffer.concat([carried, block]);
    // The last character may go on in the next block, so it waits for that.
    let end = joined.length - 1;
    while (end > 0 && end > joined.length - 4 && (joined[end] & 0xc0) === 0x80) end--;
    if (!isUtf8(joined.subarray(0, end))) return joined;
    carried = joined.subarray(end);
  }
  return null;
}

function guessEncoding(sample: Buffer): string {
  const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  // One damaged character does not make the others GBK.
  const lossy = sample.toString();
  if (count(lossy, /[\x80-\ufffc]/g) >= 4 * count(lossy, /\ufffd/g)) return 'utf-8';

  const raw = sample.toString('latin1');
  const high = count(raw, /[\x80-\xff]/g);
  // Western accents stand alone, or inside a word of ASCII letters.
  const accents = count(
    raw,
    /(?<![\x80-\xff])[\x80-\xff](?![\x80-\xff])|[a-z][\xc0-\xff]{2}(?=[a-z])/gi,
  );
  if (2 * accents > count(raw, /[\x80-\xff]+/g)) return 'windows-1252';
  // Russian keeps to the top quarter of the bytes, and mostly to the top eighth.
  const isRussian =
    count(raw, /[\xa8\xb8\xc0-\xff]/g) >= 0.95 * high && count(raw, /[\xe0-\xff]/g) >= 0.6 * high;
  return isRussian ? 'windows-1251' : 'gb18030';
}

function knownEncoding(label: string): string | null {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return null;
  }
}
