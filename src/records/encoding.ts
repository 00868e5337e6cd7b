/** From a file's bytes to its text. */
import { isAscii, isUtf8 } from 'node:buffer';
import { decode as decodeBytes, encodingExists, getDecoder } from 'iconv-lite';

/** Gives the file from its start each time it is called. */
export type Bytes = () => Iterable<Uint8Array>;

export interface DecodedFile {
  /** Gives the text from its start each time it is called. */
  text(): Iterable<string>;
  /** Whether the encoding is a legacy one that neither the caller nor the file named. */
  readonly isGuessed: boolean;
  /** What the bytes look like, such as `image/png`. */
  readonly mediaType: string | null;
}

/** The encodings that game records come in. Every further one would make short names harder to tell apart. */
const CANDIDATES = [
  'ascii',
  'utf-8',
  'utf-16',
  'utf-16-le',
  'utf-16-be',
  'gb18030',
  'big5hkscs',
  'cp932',
  'euc-kr',
  'windows-1251',
  'windows-1252',
];
/** The first name that is not ASCII may come late, so the detector sees all of an upload, and as much of a larger file. */
const DETECTED_BYTES = 16 * 1024 * 1024;
const BLOCK_BYTES = 16 * 1024;
/** SGF's `CA` property, or an XML declaration. Many files wrongly declare UTF-8, so only a legacy encoding counts. */
const DECLARATION = /(?:CA\s{0,9}\[\s*|<\?xml[^>]{1,99}encoding=["'])(?!utf)([\w-]{2,20})/i;

/** The library also knows hex and Base64, which turn bytes into digits and not into the text that they hold. */
export const isEncodingName = (name: string): boolean =>
  encodingExists(name) && !/hex|base\W?64/i.test(name);

export function decodeFile(
  bytes: Bytes,
  named?: string,
  detectedBytes = DETECTED_BYTES,
): DecodedFile {
  const { encoding, ...facts } = named
    ? { encoding: named, isGuessed: false, mediaType: null }
    : detect(startOf(bytes, detectedBytes), Math.max(1, detectedBytes));
  return { ...facts, text: () => decode(bytes, encoding) };
}

export interface PieceDecoder extends Pick<DecodedFile, 'isGuessed'> {
  decode(piece: Buffer): string;
}

/** For the strings of a binary file. `sample` is those of them that are not ASCII, joined. */
export function decoderOfPieces(sample: Buffer, named?: string): PieceDecoder {
  const { encoding, isGuessed } =
    named || sample.length === 0
      ? { encoding: named ?? 'utf-8', isGuessed: false }
      : detect(sample, sample.length);
  return { isGuessed, decode: (piece) => decodeBytes(piece, encoding, { stripBOM: false }) };
}

function detect(start: Buffer, maxBytes: number): Omit<DecodedFile, 'text'> & { encoding: string } {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- its tables take 63 MB, which a server that imports nothing can save
  const { chardet } = require('jschardet') as typeof import('jschardet');
  const { encoding, mimeType: mediaType } = chardet.detect(start, {
    includeEncodings: CANDIDATES,
    maxBytes,
  });
  // Text with control characters is taken for binary, and gets no name.
  if (encoding === null || encoding === 'ascii')
    return { encoding: 'utf-8', isGuessed: !isUtf8(start), mediaType };
  if (/^utf/i.test(encoding)) return { encoding, isGuessed: false, mediaType };
  const [, declared = ''] = DECLARATION.exec(start.toString('latin1', 0, BLOCK_BYTES)) ?? [];
  return isEncodingName(declared)
    ? { encoding: declared, isGuessed: false, mediaType }
    : // ASCII with a control character is given a legacy name, but reads the same under each.
      { encoding, isGuessed: !isAscii(start), mediaType };
}

function startOf(bytes: Bytes, wanted: number): Buffer {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for (const chunk of bytes()) {
    chunks.push(chunk);
    if ((length += chunk.length) >= wanted) break;
  }
  return Buffer.concat(chunks);
}

/** In small blocks, because the readers let a server do other work between any two. */
function* decode(bytes: Bytes, encoding: string): Generator<string> {
  const decoder = getDecoder(encoding);
  for (const chunk of bytes()) {
    for (let start = 0; start < chunk.length; start += BLOCK_BYTES)
      yield decoder.write(Buffer.from(chunk.subarray(start, start + BLOCK_BYTES)));
  }
  yield decoder.end() ?? '';
}
