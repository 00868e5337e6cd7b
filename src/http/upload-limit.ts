import type { RequestHandler } from 'express';
import { overloaded } from '../game/refusal';

/** An upload is held in memory whole, so one too many is refused before it is read. */
export function limitUploads(atOnce: number): RequestHandler {
  let open = 0;
  return (_req, res, next) => {
    if (open >= atOnce) throw overloaded('uploads are in progress', atOnce);
    if (res.closed) return;
    open++;
    res.once('close', () => open--);
    next();
  };
}
