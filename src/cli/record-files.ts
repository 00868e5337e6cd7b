/** Finds record files, and reads them a piece at a time. */
import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Bytes } from '../records/encoding';
import { Failure, messageOf } from './failure';
import { isZipName, zippedFiles } from './zip-archive';

const RECORD_NAME = /\.(sgf|psq|pos|rif|xml|jsonl?|ndjson|txt|pgn|c5|csv|sav|zip)$/i;
const CHUNK_BYTES = 64 * 1024;

export interface RecordPath {
  readonly path: string;
  readonly size: number;
}

export interface FoundFiles {
  readonly files: RecordPath[];
  /** Files in folders that do not have a record's ending. */
  skipped: number;
}

export function findFiles(paths: readonly string[]): FoundFiles {
  const found: FoundFiles = { files: [], skipped: 0 };
  function walk(folder: string): void {
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) =>
      a.name < b.name ? -1 : 1,
    )) {
      const path = join(folder, entry.name);
      if (entry.name.startsWith('.')) continue;
      const stats = statSync(path, { throwIfNoEntry: false });
      // A linked folder is not followed: it could lead in a circle.
      if (entry.isDirectory()) walk(path);
      else if (stats?.isFile() && RECORD_NAME.test(path))
        found.files.push({ path, size: stats.size });
      else found.skipped++;
    }
  }
  try {
    for (const path of paths) {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats?.isDirectory()) walk(path);
      else if (stats?.isFile()) found.files.push({ path, size: stats.size });
      else throw new Failure(`${path} is not a file or a folder.`);
    }
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(`Cannot read: ${messageOf(error)}.`);
  }
  return found;
}

/** A file to import, on the disk or inside an archive. */
export interface RecordSource {
  /** For messages. It is worked out only when needed, as that can mean guessing an encoding. */
  readonly path: () => string;
  readonly size: number;
  /** Its share of the bytes on the disk, which is less than its size if it is packed. */
  readonly storedSize: number;
  /** It throws if the file cannot be read. */
  open(onRead: (storedBytes: number) => void): Bytes;
}

/** Gives the files, with each zip archive replaced by the records in it. Its other files are added to `skipped`. */
export async function* sourcesOf(found: FoundFiles): AsyncGenerator<RecordSource> {
  for (const { path, size } of found.files) {
    if (isZipName(path)) yield* sourcesInZip(path, found);
    else
      yield { path: () => path, size, storedSize: size, open: (onRead) => fileBytes(path, onRead) };
  }
}

async function* sourcesInZip(archive: string, found: FoundFiles): AsyncGenerator<RecordSource> {
  const unreadable = (path: () => string, error: unknown): RecordSource => ({
    path,
    size: 0,
    storedSize: 0,
    open: (): never => {
      throw new Error(`Cannot unpack it: ${messageOf(error).replace(/\.$/, '')}.`);
    },
  });
  try {
    for await (const { name, readableName, size, packedSize, unpack } of zippedFiles(archive)) {
      const path = (): string => `${archive}/${readableName()}`;
      if (isZipName(name)) yield unreadable(path, 'it is an archive inside an archive');
      else if (!RECORD_NAME.test(name)) found.skipped++;
      else
        yield await unpack().then(
          (bytes) => ({ path, size, storedSize: packedSize, open: () => () => [bytes] }),
          (error: unknown) => unreadable(path, error),
        );
    }
  } catch (error) {
    yield unreadable(() => archive, error);
  }
}

function fileBytes(path: string, onRead: (position: number) => void): Bytes {
  return function* () {
    const file = openSync(path, 'r');
    try {
      for (let position = 0; ;) {
        const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
        const length = readSync(file, chunk, 0, CHUNK_BYTES, position);
        if (length === 0) return;
        onRead((position += length));
        yield chunk.subarray(0, length);
      }
    } finally {
      closeSync(file);
    }
  };
}
