/** Tells the other servers which topics changed. A notice carries no data: whoever hears it reads the database. */
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, type ClientConfig } from 'pg';
import type { Notices, NoticeListener, Transaction } from '../connection';
import { gameTopic, type Topic } from '../topics';

const CHANNEL = 'gomoku';
/** PostgreSQL limits a notice's payload to less than 8,000 bytes, and a topic with a username can take 150. */
const TOPICS_PER_NOTICE = 50;
const RECONNECT_MS = 500;
const PROBE_MS = 5000;

/** A game's topic is sent as its bare id, which is all that a server of the first release understands. */
const encodeTopic = (topic: Topic): string => topic.replace(/^game:/, '');
const decodeTopic = (word: string): Topic =>
  word.includes(':') ? (word as Topic) : gameTopic(word);

const newSender = (): string => randomBytes(6).toString('base64url');

export class PostgresNotices implements Notices {
  private sender = newSender();
  private readonly closing = new AbortController();
  private listening: Promise<void> | null = null;

  constructor(private readonly config: ClientConfig) {}

  /** The notices are delivered when the transaction commits, and not at all if it fails. */
  async send(tx: Transaction, topics: readonly Topic[]): Promise<void> {
    for (let start = 0; start < topics.length; start += TOPICS_PER_NOTICE) {
      const payload = [
        this.sender,
        ...topics.slice(start, start + TOPICS_PER_NOTICE).map(encodeTopic),
      ].join(' ');
      await tx.$executeRaw`SELECT pg_notify(${CHANNEL}, ${payload})`;
    }
  }

  /**
   * A server ignores notices that carry its own name. A write that seemed to fail may still have
   * committed, so after a failure the server takes a new name, in order to hear of that write too.
   */
  renameSender(): void {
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
      const [sender, ...words] = payload.split(' ');
      if (sender !== this.sender) for (const word of words) listener.changed(decodeTopic(word));
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      listener.resumed();
      // A broken connection is often noticed only when something is sent on it.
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
