/** Follows `GET /account/events` over one connection for all the tabs that are signed in. */
import { Backoff } from './backoff';
import { firstAnswer } from './first-answer';
import type { AccountEvent, Subscription, Tab } from './messages';
import { readStream } from './stream';

export class AccountHub {
  private readonly tokens = new Map<Tab, string>();
  private connection = new AbortController();

  /** The stream of games comes first: while that one is being opened, `mustGiveWay` is true. */
  constructor(private readonly mustGiveWay: () => boolean) {}

  subscribe(tab: Tab, { api, token, reconnect }: Subscription): void {
    if (!token) return this.unsubscribe(tab);
    const isNew = token !== this.tokens.get(tab);
    this.tokens.set(tab, token);
    // A new connection starts with all the unfinished games, which a new tab needs.
    if (!isNew && !reconnect) return;
    this.connection.abort();
    this.connection = new AbortController();
    void this.stayConnected(api, token, this.connection.signal);
  }

  private unsubscribe(tab: Tab): void {
    this.tokens.delete(tab);
    if (this.tokens.size === 0) this.connection.abort();
  }

  private async stayConnected(api: string, token: string, signal: AbortSignal): Promise<void> {
    const options = {
      headers: { Authorization: `Bearer ${token}` },
      onOverdue: (): void => this.pass(token, { type: 'disconnected' }),
      mustGiveWay: this.mustGiveWay,
    };
    const open = (signal: AbortSignal): Promise<Response> =>
      firstAnswer(`${api}/account/events?ping=true`, options, signal);
    const backoff = new Backoff();
    while (!signal.aborted) {
      let messages = 0;
      const onEvent = (event: AccountEvent): void => {
        backoff.reset();
        this.pass(token, event.type === 'message' ? { ...event, isFirst: !messages++ } : event);
      };
      const { problem, retryAfterMs } = await readStream(open, onEvent, signal);
      if (signal.aborted) return;
      if (problem?.code === 'invalid_token') return this.pass(token, { type: 'revoked' });
      this.pass(token, { type: 'disconnected' });
      await backoff.wait(retryAfterMs);
    }
  }

  private pass(token: string, event: AccountEvent): void {
    for (const [tab, own] of [...this.tokens])
      if (own === token) tab({ type: 'account', token, event });
  }
}
