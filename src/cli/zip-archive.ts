/** The record files inside a zip archive. Each is unpacked into memory, and nothing to the disk. */
import { isAscii } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { type Entry, getFileNameLowLevel, openPromise, type ZipFile } from 'yauzl';
import { decodeFile } from '../records/encoding';
import { bytesOf } from '../records/read';
import { MAX_IMPORT_BYTES } from '../service/archive/archive';

/** A small archive can be made to unpack without end, by listing the same bytes many times. */
const MAX_UNPACKED_BYTES = 4 * 1024 ** 3;
const MIB = 1024 ** 2;
const UNPACK_IT = 'Unpack the archive yourself, and import the folder';
/** A backslash may be the second byte of a character in Shift JIS, Big5 or GBK, so it starts no hidden name. */
const LEFT_OUT = /[/\\]$|(?:^|\/)(?:\.[^./\\]|__MACOSX[/\\])/;

export interface ZippedFile {
  /** Only its ASCII can be relied on, since most archives do not say how their names are encoded. */
  readonly name: string;
  /** The name as a person would read it, in a guessed encoding if need be. */
  readonly readableName: () => string;
  readonly size: number;
  readonly packedSize: number;
  readonly unpack: () => Promise<Buffer>;
}

export const isZipName = (path: string): boolean => /\.zip$/i.test(path);

/** Folders, hidden files and the resource forks that macOS adds are left out. */
export async function* zippedFiles(path: string): AsyncGenerator<ZippedFile> {
  // The library's own decoding would refuse the whole archive for one name such as `../a.sgf`.
  const zip = await openPromise(path, { decodeStrings: false, autoClose: false });
  let unpackedBytes = 0;
  try {
    for await (const entry of zip.eachEntry()) {
      const { generalPurposeBitFlag, fileNameRaw, extraFields, uncompressedSize: size } = entry;
      const name = getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, true);
      if (LEFT_OUT.test(name)) continue;
      if (size <= MAX_IMPORT_BYTES && (unpackedBytes += size) > MAX_UNPACKED_BYTES)
        throw new Error(tooLarge(MAX_UNPACKED_BYTES));
      yield {
        name,
        readableName: () => readableName(entry, name),
        size,
        packedSize: entry.compressedSize,
        unpack: () => unpack(zip, entry),
      };
    }
  } finally {
    zip.close();
  }
}

/** The library takes an undeclared encoding for CP437, but macOS writes UTF-8, and Windows its own code page. */
function readableName({ fileNameRaw }: Entry, name: string): string {
  const isUndeclared = name === getFileNameLowLevel(0, fileNameRaw, [], true);
  if (!isUndeclared || isAscii(fileNameRaw)) return name;
  return [...decodeFile(bytesOf(fileNameRaw)).text()].join('');
}

const tooLarge = (limit: number): string => `it holds over ${limit / MIB} MiB. ${UNPACK_IT}`;

/** The library fails the stream as soon as it gives more bytes than the entry declares. */
async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer> {
  if (entry.isEncrypted()) throw new Error('it needs a password');
  if (entry.uncompressedSize > MAX_IMPORT_BYTES) throw new Error(tooLarge(MAX_IMPORT_BYTES));
  if (!entry.canDecodeFileData())
    throw new Error(`it is packed by a method other than Deflate. ${UNPACK_IT}`);
  const bytes = await buffer(await zip.openReadStreamPromise(entry));
  // The library does not check this, and a changed byte can be another legal move.
  if (crc32(bytes) !== entry.crc32) throw new Error('it is damaged, as its checksum is wrong');
  return bytes;
}
