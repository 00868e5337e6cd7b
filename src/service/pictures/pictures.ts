/**
 * Makes PNG and GIF files, one at a time and off the event loop. A shared link is opened by many
 * people at once, so equal requests share the work and recent files are kept.
 */
import { LRUCache } from 'lru-cache';
import type { Piscina } from 'piscina';
import { overloaded, stopping } from '../../errors/refusal';
import { startThreads } from '../../players/threads';
import { DRAWINGS, makeAnimation } from '../../render/animation';
import type { Picture } from '../../render/picture';
import { makeSvg } from '../../render/svg';
import { KeyedQueue } from '../keyed-queue';
import { digest } from '../secrets';
import type { GifJob } from './gif';

export const MAX_QUEUED_PICTURES = 32;
const CACHE_BYTES = 16 * 1024 * 1024;

// sharp is large, so a server that nobody asks for these files never loads it.
// eslint-disable-next-line @typescript-eslint/no-require-imports
const raster = (): typeof import('./raster') => require('./raster') as typeof import('./raster');

export class Pictures {
  private readonly made = new LRUCache<string, Buffer>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (file) => file.length,
  });
  private readonly making = new Map<string, Promise<Buffer>>();
  private readonly queue = new KeyedQueue();
  private gifThread: Piscina | null = null;
  private isStopped = false;

  png(picture: Picture, numbers: boolean): Promise<Buffer> {
    return this.makeOnce({ picture, numbers }, () =>
      raster().makePng(makeSvg(picture, { numbers })),
    );
  }

  gif(picture: Picture, delayMs: number): Promise<Buffer> {
    return this.makeOnce({ picture, delayMs }, async () => {
      const { svgs, frames } = makeAnimation(picture);
      const sheet = await raster().makeSheet(DRAWINGS.map((name) => svgs[name]));
      this.gifThread ??= startThreads(__dirname, 'gif', { maxThreads: 1, niceness: 5 });
      const job: GifJob = { sheet, frames, delayMs };
      return Buffer.from((await this.gifThread.run(job)) as Uint8Array);
    });
  }

  /** Finishes the file in hand, and refuses the rest. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.allSettled(this.making.values());
    await this.gifThread?.destroy();
  }

  private async makeOnce(request: object, make: () => Promise<Buffer>): Promise<Buffer> {
    const key = digest(JSON.stringify(request));
    const known = this.made.get(key) ?? this.making.get(key);
    if (known) return known;
    if (this.making.size >= MAX_QUEUED_PICTURES)
      throw overloaded('pictures are being made', MAX_QUEUED_PICTURES);
    const making = this.queue.run('pictures', async () => {
      if (this.isStopped) throw stopping();
      const file = await make();
      this.made.set(key, file);
      return file;
    });
    this.making.set(key, making);
    return making.finally(() => this.making.delete(key));
  }
}
