/** From a request's bytes to checked values. */
import type { z } from 'zod';
import { Refusal } from '../game/refusal';

export const MAX_BODY_BYTES = 64 * 1024;
/** How long a request's headers, and the whole of it, may take to arrive. */
export const HEADERS_TIMEOUT_MS = 15_000;
export const REQUEST_TIMEOUT_MS = 120_000;
const MOST_ERRORS_TOLD = 10;

const DECODERS = {
  utf8: new TextDecoder('utf-8', { fatal: true }),
  utf16le: new TextDecoder('utf-16le', { fatal: true }),
  utf16be: new TextDecoder('utf-16be', { fatal: true }),
};

/** UTF-8, or the UTF-16 that Windows tools write. Null if the bytes are neither. */
export function decodeUnicode(bytes: Uint8Array): string | null {
  const mark = bytes[0] * 256 + bytes[1];
  const decoder =
    mark === 0xfffe ? DECODERS.utf16le : mark === 0xfeff ? DECODERS.utf16be : DECODERS.utf8;
  try {
    return decoder.decode(bytes);
  } catch {
    return null;
  }
}

/** `schema` is what the route expects. The message for a malformed body shows one of its examples. */
export function parseJson(bytes: Uint8Array | undefined, schema: z.ZodType): unknown {
  const text = bytes ? decodeUnicode(bytes) : '';
  if (text === null)
    throw new Refusal('malformed_json', 'The body is not valid UTF-8. Save or send it as UTF-8.', {
      kind: 'not_unicode',
    });
  if (text.trim() === '') return {};
  try {
    return JSON.parse(text);
  } catch (error) {
    const examples = (schema.meta()?.examples ?? []) as object[];
    const example = JSON.stringify(examples.find((body) => Object.keys(body).length > 0) ?? {});
    const detail = `The body is not JSON: ${(error as Error).message}. Send an object such as ${example}.`;
    throw new Refusal('malformed_json', detail, { kind: 'not_json' });
  }
}

export function check<T>(
  schema: z.ZodType<T>,
  value: unknown,
  part: 'body' | 'query' | 'header',
): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const errors = parsed.error.issues.flatMap((issue) => {
    if (issue.code !== 'unrecognized_keys')
      return { path: issue.path.join('.') || part, message: issue.message };
    const message = `unknown ${part === 'query' ? 'query parameter' : 'field'}; /docs lists the known ones`;
    return issue.keys.map((key) => ({ path: [...issue.path, key].join('.'), message }));
  });
  const told = errors.slice(0, MOST_ERRORS_TOLD);
  const detail = told.map(({ path, message }) => `${path}: ${message}.`).join(' ');
  throw new Refusal('invalid_request', detail, { kind: 'invalid_field', errors: told });
}
