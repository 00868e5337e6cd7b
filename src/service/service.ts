import type { Logger } from 'pino';
import { type EngineList, OutsideSeats } from '../players/gomocup/outside-seats';
import { Pool } from '../players/pool';
import type { Store } from '../store/store';
import { Analyses } from './analysis/analyses';
import { Reviews } from './analysis/reviews';
import { Archive } from './archive/archive';
import { NewGames } from './games/create';
import { Seats } from './games/join';
import { Ledger } from './games/ledger';
import { Play } from './games/play';
import { GameQueries } from './games/queries';
import type { ServerPolicy } from './games/visibility';
import { ComputerTurns } from './jobs/computer-turns';
import { Jobs } from './jobs/jobs';
import { Timeouts } from './jobs/timeouts';
import { WriteRetries } from './jobs/write-retries';
import { Subscriptions } from './subscriptions';
import { ThrottledLog } from './throttled-log';
import type { Time } from './time';

export interface ServiceParts {
  readonly store: Store;
  readonly time: Time;
  readonly log: Logger;
  readonly policy: ServerPolicy;
  readonly engines: EngineList;
}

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
  readonly archive: Archive;
  readonly engineNames: readonly string[];
  readonly pool = new Pool();
  private readonly store: Store;
  private readonly subscriptions = new Subscriptions();
  private readonly ledger: Ledger;
  private readonly retries: WriteRetries;
  private readonly jobs: Jobs;

  constructor({ store, time, log: logger, policy, engines }: ServiceParts) {
    const { pool, subscriptions } = this;
    const log = new ThrottledLog(logger, time);
    const retries = new WriteRetries(time, log);
    const ledger = new Ledger(store, subscriptions, time, (id, game, isOwnWrite) =>
      this.jobs.update(id, game, isOwnWrite),
    );
    const timeouts = new Timeouts(ledger, time, retries, log, store.isShared);
    const computers = new ComputerTurns(
      ledger,
      pool,
      new OutsideSeats(engines),
      time,
      retries,
      log,
    );

    this.time = time;
    this.throttledLog = log;
    this.store = store;
    this.ledger = ledger;
    this.retries = retries;
    this.engineNames = [...engines.keys()];
    this.jobs = new Jobs(store, ledger, timeouts, computers, time, log);
    this.newGames = new NewGames(ledger, store, computers, time, policy);
    this.seats = new Seats(ledger, time);
    this.play = new Play(ledger, time);
    this.queries = new GameQueries(ledger, store, timeouts, time);
    this.analyses = new Analyses(pool);
    this.reviews = new Reviews(ledger, store, pool, time, retries, log);
    this.archive = new Archive(store, time, policy);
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
  }

  /** Stops the background work: timers, searches, reviews and retries. */
  async stop(): Promise<void> {
    const stopped = this.jobs.stop();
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
