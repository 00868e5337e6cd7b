/** The record files inside a zip archive. Each is unpacked into memory, and nothing to the disk. */
import { buffer } from 'node:stream/consumers';
import { type Entry, getFileNameLowLevel, openPromise, type ZipFile } from 'yauzl';
import { MAX_IMPORT_BYTES } from '../service/archive/archive';

/** A small archive can be made to unpack without end, by listing the same bytes many times. */
const MAX_UNPACKED_BYTES = 4 * 1024 ** 3;
const MIB = 1024 ** 2;

export interface ZippedFile {
  readonly name: string;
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
      const name = getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
      if (/\/$|(?:^|\/)(?:\.[^./]|__MACOSX\/)/.test(name)) continue;
      if (size <= MAX_IMPORT_BYTES && (unpackedBytes += size) > MAX_UNPACKED_BYTES)
        throw new Error(tooLarge(MAX_UNPACKED_BYTES));
      yield { name, size, packedSize: entry.compressedSize, unpack: () => unpack(zip, entry) };
    }
  } finally {
    zip.close();
  }
}

const tooLarge = (limit: number): string =>
  `it holds over ${limit / MIB} MiB. Unpack the archive yourself, and import the folder`;

/** The library fails the stream as soon as it gives more bytes than the entry declares. */
async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer> {
  if (entry.isEncrypted()) throw new Error('it needs a password');
  if (entry.uncompressedSize > MAX_IMPORT_BYTES) throw new Error(tooLarge(MAX_IMPORT_BYTES));
  return buffer(await zip.openReadStreamPromise(entry));
}
