/** Names the files that people take for game records, so that the refusal can say what to do with them. */
import { unreadable } from './record';

const ARCHIVE_TYPE = /zip|gzip|7z|rar|x-tar|bzip|xz|zstd/;
/** A binary file may hold text that looks like a record, such as a picture's metadata or a zip's stored files. */
const HAS_BINARY = /[\0-\x08]/; // eslint-disable-line no-control-regex

/** `head` is the start of the file, as text. */
export function refuseBinary(head: string, mediaType: string | null): void {
  if (!HAS_BINARY.test(head)) return;
  if (head.slice(0, 8).includes('enLib')) {
    throw unreadable(
      'renlib',
      'This is a RenLib library, which holds a tree of variations and no games. Send it to POST /studies/import.',
    );
  }
  // A zip is told by its own mark, since there is no media type if the caller names the encoding.
  if (head.startsWith('PK') || ARCHIVE_TYPE.test(mediaType ?? '')) {
    throw unreadable(
      'archive',
      'This is a compressed archive. Unpack it and import the files in it, or give a zip file to "gomoku import".',
    );
  }
  if (mediaType?.startsWith('image/'))
    throw unreadable(
      'image',
      'This is an image, and moves cannot be read from a picture. Save the game as SGF or as a list of moves.',
    );
}
