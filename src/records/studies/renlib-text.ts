/** The text of a RenLib file, whose encoding is not declared. */
import { isAscii } from 'node:buffer';
import { decoderOfPieces, type PieceDecoder } from '../encoding';
import { END_OF_TITLE, FLAGS } from './renlib-format';
import type { LibNode } from './renlib-nodes';
import { type Steps, storable } from './study-file';

export const BYTES_PER_STEP = 4096;
const LINE_FEED = 0x0a;

/** Old comments are in the Swedish variant of ASCII, which has these letters in place of brackets. */
const SWEDISH: Readonly<Record<string, string>> = {
  '[': 'Ä',
  '\\': 'Ö',
  ']': 'Å',
  '{': 'ä',
  '|': 'ö',
  '}': 'å',
};

/** One short comment says little about its encoding, so the guess is made from all the file's strings together. */
export function* guessEncoding(
  nodes: Iterable<LibNode>,
  fileLength: number,
  named: string | undefined,
): Steps<PieceDecoder> {
  const sample = Buffer.allocUnsafe(fileLength);
  let length = 0;
  let nextPause = BYTES_PER_STEP;
  for (const { end, flags, comment, boardText } of nodes) {
    for (const text of [flags & FLAGS.oldComment ? null : comment, boardText]) {
      if (!text || isAscii(text)) continue;
      // Control characters would make the sample look like a binary file.
      for (const byte of text) sample[length++] = byte < 0x20 ? LINE_FEED : byte;
      sample[length++] = LINE_FEED;
    }
    if (end < nextPause) continue;
    nextPause = end + BYTES_PER_STEP;
    yield;
  }
  return decoderOfPieces(sample.subarray(0, length), named);
}

/** RenLib is a Windows program, and ends its lines with CRLF. */
export const decodeString = (bytes: Buffer, decoder: PieceDecoder): string =>
  storable(decoder.decode(bytes)).replaceAll('\r\n', '\n');

/** A title becomes the comment's first line. */
export function decodeComment({ flags, comment }: LibNode, decoder: PieceDecoder): string {
  if (!comment) return '';
  const text = flags & FLAGS.oldComment ? decodeOld(comment) : decodeString(comment, decoder);
  const split = text.indexOf(String.fromCharCode(END_OF_TITLE));
  if (split < 0) return text;
  return [text.slice(0, split), text.slice(split + 1)].filter((part) => part !== '').join('\n');
}

/** Node's `ascii` clears the high bit. */
const decodeOld = (bytes: Buffer): string =>
  bytes
    .toString('ascii')
    .replaceAll('\0', '')
    .replaceAll('\r\n', '\n')
    .replace(/[[\\\]{|}]/g, (sign) => SWEDISH[sign]);
