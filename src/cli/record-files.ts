/** Finds record files, and reads them a piece at a time. */
import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Bytes } from '../records/encoding';
import { Failure, messageOf } from './failure';

const RECORD_NAME = /\.(sgf|psq|pos|rif|xml|jsonl?|ndjson|txt|pgn|c5|csv)$/i;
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

export function fileBytes(path: string, onRead: (position: number) => void): Bytes {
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
