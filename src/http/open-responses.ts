import type { Request, Response } from 'express';
import { overloaded, Refusal } from '../errors/refusal';
import { clientOf } from './middleware/rate-limit';

export const MAX_STREAMS_PER_CLIENT = 2500;
export const MAX_STREAMS = 20_000;

/**
 * Tracks event streams and requests that are waiting, so that they can be limited, and ended at
 * once when the server stops.
 */
export class OpenResponses {
  private readonly controllers = new Set<AbortController>();
  private readonly byClient = new Map<string, number>();
  private isClosing = false;

  get count(): number {
    return this.controllers.size;
  }

  /**
   * Like `track`, but it first refuses the request if too many are open. Use it only before the
   * request has changed anything.
   */
  admit(req: Request, res: Response): AbortSignal {
    const client = clientOf(req);
    const open = this.byClient.get(client) ?? 0;
    if (open >= MAX_STREAMS_PER_CLIENT) {
      throw new Refusal(
        'rate_limited',
        `This client has ${open} streams and waiting requests open. Close some.`,
        { kind: 'streams', limit: MAX_STREAMS_PER_CLIENT },
      );
    }
    if (this.count >= MAX_STREAMS) throw overloaded('streams are open on this server', MAX_STREAMS);
    if (!res.closed) {
      this.byClient.set(client, open + 1);
      res.once('close', () => this.release(client));
    }
    return this.track(res);
  }

  /**
   * Gives a signal that aborts when the client hangs up, the response ends, or the server stops.
   */
  track(res: Response): AbortSignal {
    if (this.isClosing || res.closed) return AbortSignal.abort();
    const controller = new AbortController();
    this.controllers.add(controller);
    res.once('close', () => {
      this.controllers.delete(controller);
      controller.abort();
    });
    return controller.signal;
  }

  closeAll(): void {
    this.isClosing = true;
    for (const controller of this.controllers) controller.abort();
  }

  private release(client: string): void {
    const open = (this.byClient.get(client) ?? 1) - 1;
    if (open === 0) this.byClient.delete(client);
    else this.byClient.set(client, open);
  }
}
