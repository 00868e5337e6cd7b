/** The games in which an account holds or is offered a seat, listed or not. */
import type { Game } from '../../game/game';
import { type GameSummary, summarizeState, viewSummary } from '../../game/view';
import { accountTopic, partOf } from '../../store/database/topics';
import type { Page } from '../../store/games/listing';
import type { Store } from '../../store/store';
import { type Ledger, nullIfDeleted } from '../games/ledger';
import type { GameFilters, GameQueries } from '../games/queries';
import type { Subscriptions } from '../subscriptions';
import type { Time } from '../time';
import { SeenGames } from './seen-games';

const PAGE_SIZE = 100;
const RETRY_MS = 1000;

/** `game` is null once it is deleted. */
export type GameListener = (id: string, game: GameSummary | null) => void;

interface OwnGamesQuery extends Omit<GameFilters, 'withUnlisted'> {
  readonly myTurn: boolean;
  /** Lists the account's imports, in place of the games in which it has a seat. */
  readonly imported: boolean;
  readonly limit: number;
}

/** The filters that keep an account's imports, or else the games in which it has a seat. */
export const ownGames = (username: string, imported: boolean): GameFilters => ({
  ...(imported ? { importedBy: username } : { accounts: [username] }),
  withUnlisted: true,
});

const summaryOf = (game: Game | null): GameSummary | null =>
  game && viewSummary(game, summarizeState(game));

export class AccountGames {
  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly queries: GameQueries,
    private readonly subscriptions: Subscriptions,
    private readonly time: Time,
  ) {}

  async list(username: string, { myTurn, imported, ...filters }: OwnGamesQuery): Promise<Page> {
    const query = { ...filters, ...ownGames(username, imported) };
    if (!myTurn) return this.queries.list(query);
    if ((filters.status ?? 'playing') !== 'playing') return { games: [], nextCursor: null };
    const keeps = ({ turn, players }: GameSummary): boolean =>
      turn !== null && players[turn.player].account === username;
    return this.queries.list({ ...query, status: 'playing', keeps });
  }

  /** Waiting games are read first, so a game that starts meanwhile may come twice but is not missed. */
  async unfinished(username: string): Promise<GameSummary[]> {
    const games: GameSummary[] = [];
    for (const status of ['waiting', 'playing'] as const) {
      let cursor: string | undefined;
      do {
        const page = await this.page(username, { status, cursor });
        games.push(...page.games);
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
    }
    return games;
  }

  /** Calls `listener` with each unfinished game, and then with each change until `signal` aborts. */
  async follow(username: string, signal: AbortSignal, listener: GameListener): Promise<void> {
    if (signal.aborted) return;
    const seen = new SeenGames();
    const tellIfNew: GameListener = (id, game) => seen.note(id, game) && listener(id, game);
    const since = this.time.now();
    const catchUp = (): void =>
      void this.findMissed(username, seen, since, tellIfNew).catch(
        () => signal.aborted || this.time.after(RETRY_MS, () => signal.aborted || catchUp()),
      );
    // Subscribing before reading means that no change can slip in between the two.
    const cancel = this.subscriptions.subscribe(
      accountTopic(username),
      (change) => (change === 'missed' ? catchUp() : tellIfNew(change.id, summaryOf(change.game))),
      (id) => this.publish(username, id),
    );
    signal.addEventListener('abort', cancel);
    for (const game of await this.unfinished(username)) tellIfNew(game.id, game);
  }

  /** Another server has changed this game or, without an `id`, may have changed any. */
  private publish(username: string, id: string | undefined): void {
    const topic = accountTopic(username);
    if (id === undefined) return this.subscriptions.publish(topic, 'missed');
    this.read(id).then(
      (game) => this.subscriptions.publish(topic, { id, game }),
      () => this.time.after(RETRY_MS, () => this.subscriptions.reload(partOf(topic, id))),
    );
  }

  /** Reads the games that are unfinished, those that were, and the newest of those that came and went. */
  private async findMissed(
    username: string,
    seen: SeenGames,
    since: number,
    tell: GameListener,
  ): Promise<void> {
    const unfinished = await this.unfinished(username);
    const finished = await this.page(username, { status: 'finished', since });
    for (const game of [...unfinished, ...finished.games]) tell(game.id, game);
    const stillUnfinished = new Set(unfinished.map(({ id }) => id));
    for (const id of seen.unfinishedIds())
      if (!stillUnfinished.has(id)) tell(id, summaryOf(await this.read(id)));
  }

  private page(
    username: string,
    filters: Pick<GameFilters, 'status' | 'since' | 'cursor'>,
  ): Promise<Page> {
    const query = { ...filters, accounts: [username], withUnlisted: true, limit: PAGE_SIZE };
    return this.store.games.list(query);
  }

  private read(id: string): Promise<Game | null> {
    return this.ledger.read(id).then(({ game }) => game, nullIfDeleted);
  }
}
