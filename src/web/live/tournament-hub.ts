/** Follows `GET /tournaments/:id/events` over one connection for all the tabs that want that tournament. */
import { keepReading } from './keep-reading';
import type { Subscription, Tab, TournamentEvent } from './messages';

/** With the streams of games and of the account, this leaves two of the browser's six connections free. */
const MAX_STREAMS = 2;

type Wish = Required<Pick<Subscription, 'tournaments' | 'withResults'>>;

export class TournamentHub {
  /** The tab that was last in front comes last. */
  private readonly wanted = new Map<Tab, Wish>();
  private readonly connections = new Map<string, { url: string; ending: AbortController }>();

  /** The stream of games comes first: while that one is being opened, `mustGiveWay` is true. */
  constructor(private readonly mustGiveWay: () => boolean) {}

  subscribe(tab: Tab, { api, tournaments = [], withResults = [], reconnect }: Subscription): void {
    const before = this.wanted.get(tab)?.tournaments ?? [];
    // A new connection starts with the tournament's state, which a tab needs if it is new to it.
    const renewed = tournaments.filter((id) => reconnect || !before.includes(id));
    if (renewed.length > 0 || tournaments.length === 0) this.wanted.delete(tab);
    if (tournaments.length > 0) this.wanted.set(tab, { tournaments, withResults });

    const followed = this.streamsToFollow(api);
    for (const [id, { url, ending }] of this.connections) {
      if (followed.get(id) === url && !renewed.includes(id)) continue;
      ending.abort();
      this.connections.delete(id);
      // A tab that has lost its turn gets it back when it comes to the front.
      if (!followed.has(id)) this.pass(id, { type: 'disconnected' });
    }
    for (const [id, url] of followed)
      if (!this.connections.has(id)) void this.stayConnected(id, url);
  }

  /** The address of each, by its tournament's id. */
  private streamsToFollow(api: string): Map<string, string> {
    const wishes = [...this.wanted.values()].reverse();
    const ids = [...new Set(wishes.flatMap(({ tournaments }) => tournaments))].slice(
      0,
      MAX_STREAMS,
    );
    return new Map(
      ids.map((id) => {
        const only = wishes.some(({ withResults }) => withResults.includes(id))
          ? ''
          : '&only=pairings';
        return [id, `${api}/tournaments/${id}/events?ping=true${only}`];
      }),
    );
  }

  private async stayConnected(id: string, url: string): Promise<void> {
    const ending = new AbortController();
    this.connections.set(id, { url, ending });
    const isDeleted = await keepReading<TournamentEvent>(
      url,
      {
        mustGiveWay: this.mustGiveWay,
        finalCode: 'tournament_not_found',
        onEvent: (event) => this.pass(id, event),
        onDisconnected: () => this.pass(id, { type: 'disconnected' }),
      },
      ending.signal,
    );
    if (isDeleted) this.pass(id, { type: 'deleted', id });
  }

  private pass(id: string, event: TournamentEvent): void {
    for (const [tab, { tournaments }] of [...this.wanted])
      if (tournaments.includes(id)) tab({ type: 'tournament', id, event });
  }
}
