import type { Response } from 'express';
import type { Cancel, Time } from '../service/time';

const HEARTBEAT_MS = 10_000;
/**
 * Pings are more frequent than heartbeats, because a client that misses a few takes the connection
 * to be dead.
 */
export const PING_MS = 3000;

/** What a stream sends. It is asked only when the client can take more, so no queue builds up. */
export interface Feed {
  /** The next message, or null if the client is up to date. */
  next(): string | null;
  /** Whether nothing more will come, once the client is up to date. */
  isOver(): boolean;
}

/** One client's connection for server-sent events. */
export class EventStream {
  private cancelBeat: Cancel | null = null;

  constructor(
    private readonly res: Response,
    private readonly time: Time,
    private readonly feed: Feed,
    private readonly wantsPings: boolean,
  ) {}

  /**
   * Starts the response, and ends it when `signal` aborts. Before this is called, a failure can
   * still be answered with a problem document.
   */
  open(signal: AbortSignal): void {
    this.res.writeHead(200, {
      'Content-Type': 'text/event-stream; charset=utf-8',
      'Cache-Control': 'no-cache, no-transform',
      'X-Accel-Buffering': 'no',
    });
    this.res.on('drain', () => this.flush());
    this.scheduleBeat();
    this.flush();
    if (signal.aborted) this.close();
    else signal.addEventListener('abort', () => this.close());
  }

  /** Sends the feed's messages until there are no more or the socket's buffer is full. */
  flush(): void {
    while (this.isWritable()) {
      const message = this.feed.next();
      if (message === null) return void (this.feed.isOver() && this.res.end());
      this.res.write(message);
    }
  }

  private isWritable(): boolean {
    const { res } = this;
    return this.cancelBeat !== null && !res.writableNeedDrain && !res.writableEnded;
  }

  close(): void {
    this.cancelBeat?.();
    if (this.res.writableNeedDrain) this.res.destroy();
    else this.res.end();
  }

  private scheduleBeat(): void {
    this.cancelBeat = this.time.after(this.wantsPings ? PING_MS : HEARTBEAT_MS, () => {
      // A comment keeps proxies from closing the connection, but `EventSource` does not show it to the page.
      const ping = this.wantsPings
        ? `event: ping\ndata: {"serverTime":${this.time.now()}}\n\n`
        : '';
      if (this.isWritable()) this.res.write(`: heartbeat\n\n${ping}`);
      this.scheduleBeat();
    });
  }
}
