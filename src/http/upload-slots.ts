import type { Response } from 'express';
import { overloaded } from '../errors/refusal';

export const MAX_UPLOADS_AT_ONCE = 8;

/**
 * Limits how many uploads run at once, since each is held in memory whole. One too many is refused
 * before it is read.
 */
export class UploadSlots {
  private taken = 0;

  /** The slot is held until the work is done, even if the client hangs up, and until the response has been sent. */
  run(res: Response, work: () => Promise<void>): Promise<void> {
    if (this.taken >= MAX_UPLOADS_AT_ONCE)
      throw overloaded('uploads are in progress', MAX_UPLOADS_AT_ONCE);
    if (res.closed) return Promise.resolve();
    this.taken++;
    const closed = new Promise((resolve) => res.once('close', resolve));
    const done = work();
    void Promise.allSettled([done, closed]).then(() => this.taken--);
    return done;
  }
}
