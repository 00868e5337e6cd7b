import type { Response } from 'express';

/** Sends JSON that is for this caller alone, so that no cache keeps it. */
export function sendPrivate(res: Response, status: number, body: object): void {
  res.status(status).set('Cache-Control', 'no-store').json(body);
}
