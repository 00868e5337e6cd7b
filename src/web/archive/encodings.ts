/** The text encodings that a visitor can choose from, and which files need that choice. */
import type { DryRunReport } from '../api/types';

export const ENCODINGS = [
  'gb18030',
  'big5',
  'shift_jis',
  'euc-kr',
  'windows-1251',
  'windows-1252',
  'utf-8',
] as const;
export type Encoding = (typeof ENCODINGS)[number];

/** A file whose encoding the server had to guess. None of its games has been stored. */
export interface GuessedFile {
  readonly path: string;
  readonly guess: DryRunReport;
  readonly preview: (encoding: Encoding, signal: AbortSignal) => Promise<DryRunReport>;
}

export interface EncodingAnswer {
  /** Absent to keep the server's guess. */
  readonly encoding?: Encoding;
  readonly isForRemainingFiles: boolean;
}

/** Gives null if the visitor skips the file. */
export type AskEncoding = (file: GuessedFile) => Promise<EncodingAnswer | null>;

const UTF_16_MARKS = [0xfffe, 0xfeff];

/** Whether the bytes are valid UTF-8, or start with a byte-order mark of UTF-16. */
export function isUnicode(bytes: ArrayBuffer): boolean {
  if (bytes.byteLength >= 2 && UTF_16_MARKS.includes(new DataView(bytes).getUint16(0))) return true;
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** A wrong guess can also leave no game readable, and then no warning tells of it. */
export const mayBeMisread = ({ imported }: DryRunReport): boolean =>
  imported.length === 0 || imported.some(({ warnings }) => warnings.includes('encoding_guessed'));
