import { AccountStore } from './accounts/account-store';
import { TokenStore } from './accounts/token-store';
import { ReviewStore } from './analysis/review-store';
import type { Connection, NoticeListener } from './database/connection';
import { Health } from './database/health';
import { WriteQueue } from './database/write-queue';
import { ExplorerStore } from './explorer/explorer-store';
import { GameStore } from './games/game-store';
import { PairingStore } from './games/pairing-store';
import { OutboxStore } from './jobs/outbox-store';
import { WakeupStore } from './jobs/wakeup-store';
import { PuzzleStore } from './puzzles/puzzle-store';
import { RatingStore } from './ratings/rating-store';
import { SearchStore } from './search/search-store';
import { StudyStore } from './studies/study-store';
import { TournamentStore } from './tournaments/tournament-store';

/** An open database. Each feature has its own store, and all of them write through one queue. */
export class Store {
  readonly games: GameStore;
  readonly reviews: ReviewStore;
  readonly puzzles: PuzzleStore;
  readonly wakeups: WakeupStore;
  readonly pairings: PairingStore;
  readonly outbox: OutboxStore;
  readonly search: SearchStore;
  readonly explorer: ExplorerStore;
  readonly accounts: AccountStore;
  readonly tokens: TokenStore;
  readonly ratings: RatingStore;
  readonly studies: StudyStore;
  readonly tournaments: TournamentStore;
  private readonly queue: WriteQueue;
  private readonly health: Health;

  constructor(private readonly connection: Connection) {
    this.queue = new WriteQueue(connection);
    this.games = new GameStore(connection, this.queue);
    this.reviews = new ReviewStore(connection, this.queue);
    this.puzzles = new PuzzleStore(connection, this.queue);
    this.wakeups = new WakeupStore(connection, this.queue);
    this.pairings = new PairingStore(connection);
    this.outbox = new OutboxStore(connection, this.queue);
    this.search = new SearchStore(connection, this.queue, this.outbox);
    this.explorer = new ExplorerStore(connection, this.queue, this.outbox);
    this.accounts = new AccountStore(connection, this.queue);
    this.tokens = new TokenStore(connection, this.queue);
    this.ratings = new RatingStore(connection, this.queue, this.outbox);
    this.studies = new StudyStore(connection, this.queue, this.outbox);
    this.tournaments = new TournamentStore(connection, this.queue, this.games);
    this.health = new Health(connection, this.queue);
  }

  /** Whether other servers write here too, so that a cached game may be behind. */
  get isShared(): boolean {
    return this.connection.notices !== null;
  }

  get queuedWrites(): number {
    return this.queue.length;
  }

  /** How many writes this process has asked for since it opened the database. */
  get submittedWrites(): number {
    return this.queue.submitted;
  }

  /** For background work that changes many pages, so that no later commit has to copy them. */
  checkpoint(): Promise<void> {
    return this.queue.checkpoint();
  }

  /** Tells `listener` of other servers' writes. On SQLite there are none. */
  listen(listener: NoticeListener): void {
    this.connection.notices?.listen(listener);
  }

  /** Refuses, within two seconds, unless the database can be both read and written. */
  ping(): Promise<void> {
    return this.health.check();
  }

  async close(): Promise<void> {
    await this.queue.close();
    await this.connection.close();
  }
}
