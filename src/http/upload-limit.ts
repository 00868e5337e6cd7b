import type { RequestHandler } from 'express';
import { Refusal } from '../game/refusal';

/** An upload is held in memory whole, so one too many is refused before it is read. */
export function limitUploads(atOnce: number): RequestHandler {
  let open = 0;
  return (_req, res, next) => {
    if (open >= atOnce)
      throw new Refusal('unavailable', 'Too many uploads are in progress. Try again shortly.');
    if (res.closed) return;
    open++;
    res.once('close', () => open--);
    next();
  };
}
