import type { Request } from 'express';
import { Refusal } from '../game/refusal';

const HOW =
  'Send the file as the body, as with curl --data-binary @file, or as the one file of a form.';

/** The file in a request: its body, or the file of a form. */
export async function uploadedFile(req: Request): Promise<Uint8Array> {
  const body = (req.body as Buffer | undefined) ?? Buffer.alloc(0);
  const type = req.headers['content-type'] ?? '';
  if (!/^multipart\/form-data/i.test(type)) return body;
  const form = await new Response(body, { headers: { 'content-type': type } })
    .formData()
    .catch(() => null);
  const parts = [...(form?.values() ?? [])];
  if (parts.length !== 1) {
    const fault = form
      ? `has ${parts.length} fields, and options go in the query`
      : 'cannot be read';
    throw new Refusal('unreadable_record', `The form ${fault}. ${HOW}`);
  }
  return typeof parts[0] === 'string'
    ? Buffer.from(parts[0])
    : new Uint8Array(await parts[0].arrayBuffer());
}

/** Adds the likely cause when the body looks as `curl -d @file` leaves it. */
export function explainStrippedLines(req: Request, file: Uint8Array, error: unknown): unknown {
  const isStripped =
    req.is('urlencoded') && file.length > 0 && !file.includes(10) && !file.includes(13);
  if (!isStripped || !(error instanceof Refusal) || error.code !== 'unreadable_record')
    return error;
  const hint =
    'The body has no line ends: if it was sent with curl -d, which strips them, use --data-binary @file.';
  return new Refusal(error.code, `${error.message} ${hint}`, error.facts);
}
