import type { Response } from 'express';
import { type Game, versionOf } from '../game/game';
import { viewEvents } from '../game/view';
import type { Cancel, Time } from '../service/time';
import { gameJson } from './send-game';

const HEARTBEAT_MS = 10_000;

/**
 * One client's server-sent events. It holds the latest game and the version sent, never a queue:
 * a slow reader gets what it missed in one message when its socket drains.
 */
export class EventStream {
  private latest: Game | null = null;
  private written: Game | null = null;
  private cancelBeat: Cancel | null = null;

  constructor(
    private readonly res: Response,
    private readonly time: Time,
    private readonly after: number,
  ) {}

  show(game: Game | null): void {
    if (!game) {
      if (this.latest) this.close();
      return;
    }
    if (!this.latest) this.open();
    this.latest = game;
    this.flush();
  }

  close(): void {
    this.cancelBeat?.();
    if (this.res.writableNeedDrain) this.res.destroy();
    else this.res.end();
  }

  private open(): void {
    this.res.writeHead(200, {
      'Content-Type': 'text/event-stream; charset=utf-8',
      'Cache-Control': 'no-cache, no-transform',
      'X-Accel-Buffering': 'no',
    });
    this.res.on('drain', () => this.flush());
    this.res.once('close', () => this.cancelBeat?.());
    this.cancelBeat = this.time.after(HEARTBEAT_MS, () => this.beat());
  }

  private flush(): void {
    const { res, latest, written } = this;
    if (!latest || latest === written || res.writableNeedDrain || res.writableEnded) return;
    const events = JSON.stringify(viewEvents(latest, written ? versionOf(written) : this.after));
    this.written = latest;
    res.write(
      `id: ${versionOf(latest)}\ndata: {"events":${events},"game":${gameJson(latest).toString()},"serverTime":${this.time.now()}}\n\n`,
    );
    if (latest.result) res.end();
  }

  private beat(): void {
    const { res } = this;
    if (!res.writableNeedDrain && !res.writableEnded) res.write(': heartbeat\n\n');
    this.cancelBeat = this.time.after(HEARTBEAT_MS, () => this.beat());
  }
}
