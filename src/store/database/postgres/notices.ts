/** Tells the other servers which topics changed. A notice carries no data: whoever hears it reads the database. */
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, type ClientConfig } from 'pg';
import type { Notices, NoticeListener, Transaction } from '../connection';
import { gameTopic, type Topic } from '../topics';

const CHANNEL = 'gomoku';
/** A payload holds under 8,000 bytes. */
const TOPICS_A_NOTICE = 100;
const RECONNECT_MS = 500;
const PROBE_MS = 5000;

/** A game's topic is sent as its bare id, which is all that a server of the first release understands. */
const toWord = (topic: Topic): string => topic.replace(/^game:/, '');
const toTopic = (word: string): Topic => (word.includes(':') ? (word as Topic) : gameTopic(word));

const newSender = (): string => randomBytes(6).toString('base64url');

export class PostgresNotices implements Notices {
  private sender = newSender();
  private readonly closing = new AbortController();
  private listening: Promise<void> | null = null;

  constructor(private readonly config: ClientConfig) {}

  /** Delivered when, and only if, the transaction commits. */
  async send(tx: Transaction, topics: readonly Topic[]): Promise<void> {
    for (let start = 0; start < topics.length; start += TOPICS_A_NOTICE) {
      const payload = [
        this.sender,
        ...topics.slice(start, start + TOPICS_A_NOTICE).map(toWord),
      ].join(' ');
      await tx.$executeRaw`SELECT pg_notify(${CHANNEL}, ${payload})`;
    }
  }

  /** A server ignores its own notices. A write that seemed to fail may yet commit, so after one the server takes a new name and hears of it too. */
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
      if (sender !== this.sender) for (const word of words) listener.changed(toTopic(word));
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
