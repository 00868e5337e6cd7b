const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 4000;

/** The pause before connecting again, which doubles with each failure in a row. */
export class Backoff {
  private pauseMs = FIRST_PAUSE_MS;

  reset(): void {
    this.pauseMs = FIRST_PAUSE_MS;
  }

  async wait(retryAfterMs = 0): Promise<void> {
    // The random part keeps all browsers from coming back at once after a restart.
    const waitMs = retryAfterMs + (this.pauseMs * (1 + Math.random())) / 2;
    this.pauseMs = Math.min(2 * this.pauseMs, LONGEST_PAUSE_MS);
    await new Promise((resolve) => setTimeout(resolve, waitMs));
  }
}
