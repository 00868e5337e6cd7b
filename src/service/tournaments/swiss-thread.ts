import type { Piscina } from 'piscina';
import { stopping } from '../../errors/refusal';
import type { Pairing } from '../../pairing/results';
import { pairSwiss, type SwissRequest } from '../../pairing/swiss';
import { startThreads } from '../../players/threads';

/** A field this small is paired in about a millisecond, so it need not wait behind a large one. */
const LARGEST_FIELD_PAIRED_AT_ONCE = 24;

/** Pairs Swiss rounds off the event loop, one at a time. */
export class SwissThread {
  private thread: Piscina | null = null;
  private isStopped = false;

  async pair(request: SwissRequest): Promise<Pairing | null> {
    if (this.isStopped) throw stopping();
    if (request.entrants.length <= LARGEST_FIELD_PAIRED_AT_ONCE) return pairSwiss(request);
    this.thread ??= startThreads(__dirname, 'swiss-worker', { maxThreads: 1, niceness: 5 });
    return (this.thread.run(request) as Promise<Pairing | null>).catch((error: unknown) => {
      throw this.isStopped ? stopping() : error;
    });
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await this.thread?.destroy();
  }
}
