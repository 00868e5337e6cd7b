import { isUtf8 } from 'node:buffer';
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
  // The parser reads a text field as UTF-8, which would destroy names in any other encoding.
  if (typeof parts[0] === 'string' && !isUtf8(body)) {
    throw new Refusal(
      'unreadable_record',
      "The form's field is text that is not UTF-8. Send it as a file, as with curl -F file=@name.",
      { kind: 'bad_form' },
    );
  }
  return typeof parts[0] === 'string'
    ? Buffer.from(parts[0])
    : new Uint8Array(await parts[0].arrayBuffer());
}

/** What is left where lines ran together, and what nobody types on one line. */
const JOINED_LINES = [
  // The moves of a psq file, as in `8,8,1209,7,120`.
  /\d,\d{2,9},\d{1,9},\d/,
  // The size, the number of moves and the first moves of a `.sav` file, as in `151537 78 8`.
  /(\d\d)\1\d{2,5} \d{2,4} \d/,
  // A score on the line after a game's last move, or before the next game's first.
  /[a-z]\d\d?(?:1-0|0-1)(?!\d)|\s(?:1-0|0-1)[a-z]\d/i,
];
/** The digits before the mark that ends a move's number, with any letters that touch them. */
const MARKED_NUMBER = /([a-z]{0,2})(\d{1,6})[.):、]/gi;
/** SGF, XML and JSON mean the same without their line ends. */
const NEEDS_NO_LINES = /\(\s*;|<game|\{\s*"/i;
const EXAMINED_BYTES = 64 * 1024;

/** Whether a point runs into the next move's number, as in `1. h82. i9`. In `h8. i12. j9` none does. */
function hasJoinedMoveNumber(text: string): boolean {
  let previous: string | undefined;
  for (const [, letters, digits] of text.matchAll(MARKED_NUMBER)) {
    if (letters.length !== 1) previous = digits;
    // A point's row has one digit or two.
    else if ([1, 2].some((row) => previous?.endsWith(String(Number(digits.slice(row)) - 1))))
      return true;
  }
  return false;
}

/** Adds advice to a failure if its cause is that `curl -d @file` stripped the line ends. */
export function strippedLinesExplainer(
  req: Request,
  file: Uint8Array,
): (detail: string, facts: Facts) => string {
  const start = Buffer.from(file.subarray(0, EXAMINED_BYTES)).toString();
  const mayBeStripped =
    req.is('urlencoded') && !file.includes(10) && !file.includes(13) && !NEEDS_NO_LINES.test(start);
  const hasJoinedLines =
    mayBeStripped && (JOINED_LINES.some((seam) => seam.test(start)) || hasJoinedMoveNumber(start));
  const advice =
    'The body has no line ends: if it was sent with curl -d, which strips them, use --data-binary @file.';
  return (detail, { kind }) =>
    hasJoinedLines || (mayBeStripped && kind === 'games_joined') ? `${detail} ${advice}` : detail;
}
