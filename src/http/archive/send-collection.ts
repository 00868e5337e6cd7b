/** Streams many games as one file. */
import { once } from 'node:events';
import type { Request, Response } from 'express';
import { z } from 'zod';
import type { Collection } from '../../service/published';

export const COLLECTION_ANSWER = {
  description: 'One file. As `json` it has one game a line, as the `json` export has it.',
  headers: ['Content-Disposition'],
  content: {
    'application/x-ndjson': z.string(),
    'application/x-go-sgf': z.string(),
    'application/xml': z.string(),
  },
} as const;

export async function sendCollection(
  req: Request,
  res: Response,
  { fileName, mediaType, pieces }: Collection,
  signal: AbortSignal,
): Promise<void> {
  res.attachment(fileName).type(mediaType);
  for await (const piece of pieces) {
    if (req.method === 'HEAD') break;
    if (!res.write(piece)) await once(res, 'drain', { signal }).catch(() => {});
    if (signal.aborted) return void res.destroy();
  }
  res.end();
}
