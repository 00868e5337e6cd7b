import type { Request } from 'express';
import { Refusal } from '../../errors/refusal';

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

/** Adds the likely cause to a failure, if the body looks as `curl -d @file` leaves it. */
export function strippedLinesExplainer(req: Request, file: Uint8Array): (detail: string) => string {
  const isStripped =
    req.is('urlencoded') && file.length > 0 && !file.includes(10) && !file.includes(13);
  const hint =
    'The body has no line ends: if it was sent with curl -d, which strips them, use --data-binary @file.';
  return (detail) => (isStripped ? `${detail} ${hint}` : detail);
}
