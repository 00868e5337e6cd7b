import type { Request } from 'express';
import { type Facts, Refusal } from '../../errors/refusal';

const MAX_FIELDS = 100;
const HOW =
  'Send the file as the body, as with curl --data-binary @file, or as the one file of a form.';

/** The file in a request: its body, or the file of a form. */
export async function uploadedFile(req: Request): Promise<Uint8Array> {
  const body = (req.body as Buffer | undefined) ?? Buffer.alloc(0);
  const type = req.headers['content-type'] ?? '';
  if (!/^multipart\/form-data/i.test(type)) return body;
  // The parser would hold the server while it read a hundred thousand fields.
  if (body.toString('latin1').split(/content-disposition/i, MAX_FIELDS + 2).length > MAX_FIELDS + 1)
    throw new Refusal('unreadable_record', `The form has over ${MAX_FIELDS} fields. ${HOW}`, {
      kind: 'bad_form',
    });
  const form = await new Response(body, { headers: { 'content-type': type } })
    .formData()
    .catch(() => null);
  const parts = [...(form?.values() ?? [])];
  if (parts.length !== 1) {
    const fault = form
      ? `has ${parts.length} fields, and options go in the query`
      : 'cannot be read';
    throw new Refusal('unreadable_record', `The form ${fault}. ${HOW}`, { kind: 'bad_form' });
  }
  return typeof parts[0] === 'string'
    ? Buffer.from(parts[0])
    : new Uint8Array(await parts[0].arrayBuffer());
}

/** What is left where lines ran together: in a psq file, in a file of numbers, and before a move's number. */
const JOINED_LINES = /piskvork[^(<]{0,99}\d,\d+,\d+,\d|^[\d\s,-]{7,}$|[a-z]\d{2,4}[.)] ?[a-z]\d/i;
/** SGF, XML and JSON mean the same without their line ends. */
const NEEDS_NO_LINES = /\(\s*;|<game|\{\s*"/i;
const EXAMINED_BYTES = 64 * 1024;

/** Adds advice to a failure if its cause is that `curl -d @file` stripped the line ends. */
export function strippedLinesExplainer(
  req: Request,
  file: Uint8Array,
): (detail: string, facts: Facts) => string {
  const start = Buffer.from(file.subarray(0, EXAMINED_BYTES)).toString('latin1');
  const mayBeStripped =
    req.is('urlencoded') && !file.includes(10) && !file.includes(13) && !NEEDS_NO_LINES.test(start);
  const hasJoinedLines = mayBeStripped && JOINED_LINES.test(start);
  const advice =
    'The body has no line ends: if it was sent with curl -d, which strips them, use --data-binary @file.';
  return (detail, { kind }) =>
    hasJoinedLines || (mayBeStripped && kind === 'games_joined') ? `${detail} ${advice}` : detail;
}
