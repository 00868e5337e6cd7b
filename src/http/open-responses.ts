import type { Response } from 'express';

/** The responses that wait or stream. A stopping server cuts them short instead of waiting. */
export class OpenResponses {
  private readonly controllers = new Set<AbortController>();
  private isClosing = false;

  /** Aborts when the client hangs up, the response ends, or the server stops. */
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
}
