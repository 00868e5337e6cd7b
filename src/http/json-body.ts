import { getBOMEncoding } from 'whatwg-encoding';
import type { z } from 'zod';
import { Refusal } from '../errors/refusal';

/** UTF-8, or the UTF-16 that Windows tools write. Null if the bytes are neither. */
export function decodeUnicode(bytes: Buffer): string | null {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

/** `schema` is what the route expects. The message for a malformed body shows one of its examples. */
export function parseJson(bytes: Buffer | undefined, schema: z.ZodType): unknown {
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
