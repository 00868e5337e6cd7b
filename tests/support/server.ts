/** The whole server in this process: a real database and port, a hand-moved time, a captured log. */
import pino from 'pino';
import { parseConfig } from '../../src/cli/config';
import { startServer } from '../../src/cli/server';
import { SHARED_GRACE_MS } from '../../src/service/jobs/timeouts';
import { SWEEP_INTERVAL_MS } from '../../src/service/jobs/sweeper';
import { defer } from './cleanup';
import { Client } from './client';
import { freshDatabaseUrl, POSTGRES_URL } from './database';
import { eventually } from './eventually';
import { ManualTime } from './manual-time';

/** How long after its deadline a flag falls. */
export const TIMEOUT_GRACE_MS = POSTGRES_URL ? SHARED_GRACE_MS : 0;

export class TestServer extends Client {
  readonly time = new ManualTime();
  readonly logLines = [];
  private listener = null;

  constructor(readonly env) {
    super();
  }

  /** After a `stop`, it starts on the same database and a new port. */
  async start(changedEnv = {}) {
    Object.assign(this.env, changedEnv);
    this.env.DATABASE_URL ??= await freshDatabaseUrl();
    if (!this.url) defer(() => this.stop());
    const log = pino({ level: 'trace' }, { write: (line) => this.logLines.push(line) });
    this.listener = await startServer(parseConfig({ PORT: '0', ...this.env }), log, this.time);
    this.url = this.listener.url;
    return this;
  }

  async stop() {
    const { listener } = this;
    this.listener = null;
    await listener?.close();
  }

  async restart(changedEnv = {}) {
    await this.stop();
    await this.start(changedEnv);
  }

  /** Moves the time once the sweeper is at rest, so that a jump of a second or more wakes it. */
  async passTime(ms) {
    await eventually(() => expect(this.time.delays()).toContain(SWEEP_INTERVAL_MS));
    this.time.advance(ms);
  }
}

/** A server for the present test alone. */
export const startTestServer = (env = {}) => new TestServer({ ...env }).start();

/** A server that the tests of a file or a `describe` share. */
export function useServer(env = {}) {
  const server = new TestServer({ ...env });
  beforeAll(() => server.start());
  return server;
}
