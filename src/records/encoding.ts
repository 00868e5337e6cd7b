/** From a file's bytes to its text. What the bytes are outranks what the file says they are. */
import { isUtf8 } from 'node:buffer';
import { unreadable } from './record';

/** Gives the file from its start each time it is called. */
export type Bytes = () => Iterable<Uint8Array>;

const DECLARATION = /CA\s{0,9}\[([\w -]{2,20})\]|<\?xml[^>]{1,99}encoding=["']([\w-]{2,20})/i;
const ARCHIVE = /^(PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!)/; // eslint-disable-line no-control-regex

export function* decode(bytes: Bytes): Generator<string> {
  const decoder = new TextDecoder(encodingOf(bytes));
  for (const chunk of bytes()) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

function encodingOf(bytes: Bytes): string {
  const [first = new Uint8Array()] = bytes();
  const head = Buffer.from(first).toString('latin1');
  if (ARCHIVE.test(head))
    throw unreadable('This is a compressed archive. Unpack it, and import the files in it.');
  if (head.startsWith('\xff\xfe') || /^([^\0]\0){2}/.test(head)) return 'utf-16le';
  if (head.startsWith('\xfe\xff') || /^(\0[^\0]){2}/.test(head)) return 'utf-16be';

  const sample = firstNotUtf8(bytes);
  if (!sample) return 'utf-8';
  const [, inSgf, inXml] = DECLARATION.exec(head) ?? [];
  const declared = knownEncoding(inSgf ?? inXml ?? '');
  if (declared && !declared.startsWith('utf')) return declared;
  // Chinese comes in runs of high bytes, and Western accents mostly one by one.
  const runs =
    Buffer.from(sample)
      .toString('latin1')
      .match(/[\x80-\xff]+/g) ?? [];
  return runs.filter((run) => run.length > 1).length * 2 >= runs.length
    ? 'gb18030'
    : 'windows-1252';
}

function firstNotUtf8(bytes: Bytes): Uint8Array | null {
  let carried: Uint8Array = new Uint8Array();
  for (const chunk of bytes()) {
    const joined = Buffer.concat([carried, chunk]);
    // The last character may go on in the next chunk, so it waits for that.
    let end = joined.length - 1;
    while (end > 0 && end > joined.length - 4 && (joined[end] & 0xc0) === 0x80) end--;
    if (!isUtf8(joined.subarray(0, end))) return joined;
    carried = joined.subarray(end);
  }
  return isUtf8(carried) ? null : carried;
}

function knownEncoding(label: string): string | null {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return null;
  }
}
