import type { Logger } from 'pino';
import { type EngineList, OutsideSeats } from '../players/gomocup/outside-seats';
import { Pool } from '../players/pool';
import type { Store } from '../store/store';
import { AccountGames } from './accounts/account-games';
import { Accounts } from './accounts/accounts';
import { Deletions } from './accounts/deletions';
import { Identities } from './accounts/identities';
import { OpenIdProvider, type OpenIdSettings } from './accounts/openid';
import { SignIn } from './accounts/sign-in';
import { Analyses } from './analysis/analyses';
import { Reviews } from './analysis/reviews';
import { Archive } from './archive/archive';
import { Counting } from './explorer/counting';
import { Explorer } from './explorer/explorer';
import { NewGames } from './games/create';
import { Seats } from './games/join';
import { Ledger } from './games/ledger';
import { Pairings } from './games/pairings';
import { Play } from './games/play';
import { GameQueries } from './games/queries';
import { Rematches } from './games/rematches';
import type { ServerPolicy } from './games/visibility';
import { Chore } from './jobs/chore';
import { ComputerTurns } from './jobs/computer-turns';
import { Jobs } from './jobs/jobs';
import { Timeouts } from './jobs/timeouts';
import { WriteRetries } from './jobs/write-retries';
import { Pictures } from './pictures/pictures';
import { Puzzles } from './puzzles/puzzles';
import { Ratings } from './ratings/ratings';
import { indexingChore } from './search/indexing';
import { NewStudies } from './studies/create';
import { StudyExports } from './studies/exports';
import { StudyImports } from './studies/imports';
import { Studies } from './studies/studies';
import { Subscriptions } from './subscriptions';
import { ThrottledLog } from './throttled-log';
import type { Time } from './time';
import { BoardResults } from './tournaments/board-results';
import { Entrants } from './tournaments/entrants';
import { TournamentExports } from './tournaments/exports';
import { TournamentLedger } from './tournaments/ledger';
import { Rounds } from './tournaments/rounds';
import { TournamentSeats } from './tournaments/seats';
import { Tournaments } from './tournaments/tournaments';

export interface ServiceParts {
  readonly store: Store;
  readonly time: Time;
  readonly log: Logger;
  readonly policy: ServerPolicy;
  readonly engines: EngineList;
  readonly openId?: OpenIdSettings;
}

const HOUSEKEEPING_MS = 60_000;

/** Builds the use cases and connects them. The HTTP routes call its public members. */
export class Service {
  readonly time: Time;
  readonly throttledLog: ThrottledLog;
  readonly newGames: NewGames;
  readonly seats: Seats;
  readonly play: Play;
  readonly queries: GameQueries;
  readonly analyses: Analyses;
  readonly reviews: Reviews;
  readonly puzzles: Puzzles;
  readonly archive: Archive;
  readonly explorer: Explorer;
  readonly identities: Identities;
  readonly accounts: Accounts;
  readonly signIn: SignIn;
  readonly deletions: Deletions;
  readonly accountGames: AccountGames;
  readonly pairings: Pairings;
  readonly rematches: Rematches;
  readonly ratings: Ratings;
  readonly newStudies: NewStudies;
  readonly studies: Studies;
  readonly studyImports: StudyImports;
  readonly studyExports: StudyExports;
  readonly tournaments: Tournaments;
  readonly entrants: Entrants;
  readonly rounds: Rounds;
  readonly boardResults: BoardResults;
  readonly tournamentExports: TournamentExports;
  readonly policy: ServerPolicy;
  readonly engineNames: readonly string[];
  readonly pool = new Pool();
  readonly pictures = new Pictures();
  private readonly store: Store;
  private readonly subscriptions = new Subscriptions();
  private readonly ledger: Ledger;
  private readonly retries: WriteRetries;
  private readonly jobs: Jobs;
  private readonly chores: readonly Chore[];

  constructor({ store, time, log: logger, policy, engines, openId }: ServiceParts) {
    const { pool, subscriptions } = this;
    const log = new ThrottledLog(logger, time);
    const retries = new WriteRetries(time, log);
    const ledger = new Ledger(store, subscriptions, time, (id, game, isOwnWrite) => {
      this.jobs.update(id, game, isOwnWrite);
      if (!game || !isOwnWrite) return;
      this.ratings.noteChange(game);
      this.boardResults.noteChange(game);
    });
    const timeouts = new Timeouts(ledger, time, retries, log, store.isShared);
    const computers = new ComputerTurns(
      ledger,
      pool,
      new OutsideSeats(engines),
      time,
      retries,
      log,
    );

    const provider = openId ? new OpenIdProvider(openId, time) : null;
    const identities = new Identities(store, subscriptions, provider, time);
    const accounts = new Accounts(store, identities, time);
    const tournamentLedger = new TournamentLedger(store, ledger, subscriptions, time);
    const tournamentSeats = new TournamentSeats(tournamentLedger);
    const seats = new Seats(ledger, store, tournamentSeats, time);
    const queries = new GameQueries(ledger, store, accounts, timeouts, time);

    this.time = time;
    this.policy = policy;
    this.throttledLog = log;
    this.store = store;
    this.ledger = ledger;
    this.retries = retries;
    this.engineNames = [...engines.keys()];
    this.jobs = new Jobs(store, ledger, timeouts, computers, time, log);
    this.newGames = new NewGames(ledger, store, accounts, computers, time, policy);
    this.seats = seats;
    this.play = new Play(ledger, tournamentSeats, time);
    this.queries = queries;
    this.analyses = new Analyses(pool);
    this.reviews = new Reviews(ledger, store, pool, time, retries, log);
    this.puzzles = new Puzzles(ledger, store, pool);
    this.archive = new Archive(store, queries, time, policy);
    const explorerCounting = new Counting(store, time, log);
    this.explorer = new Explorer(store, accounts, explorerCounting);
    this.identities = identities;
    this.accounts = accounts;
    this.signIn = new SignIn(store, accounts, identities, time, policy);
    this.accountGames = new AccountGames(ledger, store, queries, subscriptions, time);
    this.deletions = new Deletions(store, identities, this.accountGames, this.play, time, log);
    this.pairings = new Pairings(ledger, store, accounts, this.newGames, seats, time);
    this.rematches = new Rematches({
      ledger,
      store,
      subscriptions,
      queries,
      seats,
      accounts,
      computers,
      time,
      policy,
    });
    this.ratings = new Ratings(store, time, log);
    this.newStudies = new NewStudies(store, queries, time, policy);
    this.studies = new Studies(store, time, log);
    this.studyImports = new StudyImports(this.newStudies);
    this.studyExports = new StudyExports(store, this.studies);
    this.boardResults = new BoardResults(tournamentLedger, ledger, store, time, log);
    this.tournaments = new Tournaments(tournamentLedger, ledger, this.boardResults, store, time);
    this.entrants = new Entrants(tournamentLedger, accounts, store);
    this.rounds = new Rounds(tournamentLedger, ledger, this.boardResults, store, time, log);
    this.tournamentExports = new TournamentExports(store);

    const tidy = async (): Promise<void> => {
      await store.tokens.removeExpired(time.now());
      await store.ratings.markProvisional(time.now());
    };
    const housekeeping = new Chore('tidy tokens and ratings', HOUSEKEEPING_MS, tidy, time, log);
    this.chores = [
      this.ratings.counting,
      this.deletions.sweeping,
      indexingChore(store, time, log),
      this.studies.sweeping,
      explorerCounting.chore,
      this.boardResults.scoring,
      this.rounds.pairingWhenDue,
      housekeeping,
    ];
  }

  start(): void {
    const { subscriptions, throttledLog } = this;
    this.store.listen({
      changed: (topic) => subscriptions.reload(topic),
      lost: (err) =>
        throttledLog.warn({ err }, "cannot hear the other servers' moves; reconnecting"),
      resumed: () => subscriptions.reloadAll(),
    });
    this.jobs.start();
    for (const chore of this.chores) void chore.run();
  }

  /** Stops the background work: timers, searches, reviews, retries and chores. */
  async stop(): Promise<void> {
    const stopped = Promise.all(
      [this.jobs, this.pictures, this.rounds, ...this.chores].map((work) => work.stop()),
    );
    this.reviews.stop();
    this.retries.stop();
    await stopped;
  }

  remove(id: string): Promise<void> {
    return this.ledger.remove(id);
  }

  checkHealth(): Promise<void> {
    return this.store.ping();
  }

  queuedWrites(): number {
    return this.store.queuedWrites;
  }
}
