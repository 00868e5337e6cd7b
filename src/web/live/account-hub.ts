/** Follows `GET /account/events` over one connection for all the tabs that are signed in. */
import { Backoff } from './backoff';
import type { AccountEvent, Subscription, Tab } from './messages';
import { readStream } from './stream';

export class AccountHub {
  private readonly tokens = new Map<Tab, string>();
  private connection = new AbortController();

  subscribe(tab: Tab, { api, token, reconnect }: Subscription): void {
    const isNew = token !== this.tokens.get(tab);
    if (token) this.tokens.set(tab, token);
    else this.tokens.delete(tab);
    // A new connection starts with all the unfinished games, which a new tab needs.
    if (token ? !isNew && !reconnect : this.tokens.size > 0) return;
    this.connection.abort();
    this.connection = new AbortController();
    if (token) void this.stayConnected(api, token, this.connection.signal);
  }

  private async stayConnected(api: string, token: string, signal: AbortSignal): Promise<void> {
    // One try at a time, since the stream of games may be using four connections for its own.
    const open = (signal: AbortSignal, expectAnswer: () => void): Promise<Response> => {
      expectAnswer();
      const headers = { Authorization: `Bearer ${token}` };
      return fetch(`${api}/account/events?ping=true`, { headers, cache: 'no-store', signal });
    };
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
