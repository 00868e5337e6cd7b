import { setTimeout as sleep } from 'node:timers/promises';
import { isRefusal } from '../../errors/refusal';

export const PROMPT_REFUSALS_PER_SECOND = 10;
const SECOND_MS = 1000;

/**
 * Clients that flood the server ask again as soon as they are refused, and answering them takes the
 * time that moves need. So once a second has had its share of refusals, further ones are sent late.
 */
export class FloodBrake {
  private secondEndsAt = 0;
  private refusals = 0;

  async run<T>(work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      const isTooBusy = isRefusal(error, 'rate_limited') || isRefusal(error, 'unavailable');
      if (isTooBusy && this.countRefusal() > PROMPT_REFUSALS_PER_SECOND) await sleep(SECOND_MS);
      throw error;
    }
  }

  private countRefusal(): number {
    const now = performance.now();
    if (now >= this.secondEndsAt) [this.secondEndsAt, this.refusals] = [now + SECOND_MS, 0];
    return ++this.refusals;
  }
}
