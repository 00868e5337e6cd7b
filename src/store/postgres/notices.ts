/** Tells the other servers which games changed. A notice is only a hint to read the log. */
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, type ClientConfig } from 'pg';
import type { Notices, NoticeListener, Transaction } from '../connection';

const CHANNEL = 'gomoku';
/** A payload holds under 8,000 bytes. */
const IDS_A_NOTICE = 400;
const RECONNECT_MS = 500;
const PROBE_MS = 5000;

const newSender = (): string => randomBytes(6).toString('base64url');

export class PostgresNotices implements Notices {
  private sender = newSender();
  private readonly closing = new AbortController();
  private listening: Promise<void> | null = null;

  constructor(private readonly config: ClientConfig) {}

  /** Delivered when, and only if, the transaction commits. */
  async send(tx: Transaction, ids: readonly string[]): Promise<void> {
    for (let start = 0; start < ids.length; start += IDS_A_NOTICE) {
      const payload = [this.sender, ...ids.slice(start, start + IDS_A_NOTICE)].join(' ');
      await tx.$executeRaw`SELECT pg_notify(${CHANNEL}, ${payload})`;
    }
  }

  /** A write that seemed to fail may yet commit. Under a new name, this server hears of it too. */
  doubtSent(): void {
    this.sender = newSender();
  }

  listen(listener: NoticeListener): void {
    const { signal } = this.closing;
    const keepListening = async (): Promise<void> => {
      while (!signal.aborted) {
        await this.listenUntilLost(listener).catch(
          (error: unknown) => signal.aborted || listener.lost(error),
        );
        await sleep(RECONNECT_MS, null, { signal }).catch(() => {});
      }
    };
    this.listening = keepListening();
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.listening;
  }

  private async listenUntilLost(listener: NoticeListener): Promise<void> {
    const client = new Client({ ...this.config, query_timeout: PROBE_MS });
    const ended = new AbortController();
    const end = (): void => ended.abort();
    this.closing.signal.addEventListener('abort', end);
    client.on('error', (error) => ended.abort(error));
    client.on('notification', ({ payload = '' }) => {
      const [sender, ...ids] = payload.split(' ');
      if (sender !== this.sender) for (const id of ids) listener.changed(id);
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      listener.resumed();
      // A connection that died in silence shows only when something is sent on it.
      for (;;) {
        await sleep(PROBE_MS, null, { signal: ended.signal });
        await client.query('SELECT 1');
      }
    } finally {
      this.closing.signal.removeEventListener('abort', end);
      client.end().catch(() => {});
    }
  }
}
