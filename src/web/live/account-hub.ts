/** Follows `GET /account/events` over one connection for all the tabs that are signed in. */
import { keepReading } from './keep-reading';
import type { AccountEvent, Subscription, Tab } from './messages';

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
    let messages = 0;
    const isRevoked = await keepReading<AccountEvent>(
      `${api}/account/events?ping=true`,
      {
        headers: { Authorization: `Bearer ${token}` },
        mustGiveWay: this.mustGiveWay,
        finalCode: 'invalid_token',
        onEvent: (event) =>
          this.pass(token, event.type === 'message' ? { ...event, isFirst: !messages++ } : event),
        onDisconnected: () => {
          messages = 0;
          this.pass(token, { type: 'disconnected' });
        },
      },
      signal,
    );
    if (isRevoked) this.pass(token, { type: 'revoked' });
  }

  private pass(token: string, event: AccountEvent): void {
    for (const [tab, own] of [...this.tokens])
      if (own === token) tab({ type: 'account', token, event });
  }
}
