import type { Logger } from 'pino';
import type { Game } from '../game/game';
import { type EngineList, OutsideSeats } from '../players/gomocup/outside-seats';
import { Pool } from '../players/pool';
import type { Store } from '../store/store';
import { Analyses } from './analyses';
import { Archive } from './archive';
import { Computers } from './computers';
import { Flags } from './flags';
import { Ledger } from './ledger';
import { Lobby, type Policy } from './lobby';
import { Play } from './play';
import { Reviews } from './reviews';
import { Sweeper } from './sweeper';
import type { Time } from './time';
import { Watch } from './watch';

export interface ServiceParts {
  readonly store: Store;
  readonly time: Time;
  readonly log: Logger;
  readonly policy: Policy;
  readonly engines: EngineList;
}

/** The use cases, and the work that goes on between requests. */
export class Service {
  readonly time: Time;
  readonly lobby: Lobby;
  readonly play: Play;
  readonly watch: Watch;
  readonly analyses: Analyses;
  readonly reviews: Reviews;
  readonly archive: Archive;
  readonly engineNames: readonly string[];
  readonly pool = new Pool();
  private readonly computers: Computers;
  private readonly store: Store;
  private readonly ledger: Ledger;
  private readonly flags: Flags;
  private readonly sweeper: Sweeper;

  constructor({ store, time, log, policy, engines }: ServiceParts) {
    const ledger = new Ledger(store);
    this.time = time;
    this.store = store;
    this.ledger = ledger;
    this.engineNames = [...engines.keys()];
    this.computers = new Computers(ledger, this.pool, new OutsideSeats(engines), time, log);
    this.analyses = new Analyses(this.pool);
    this.reviews = new Reviews(ledger, store, this.pool, time, log);
    this.archive = new Archive(store, time, policy);
    this.lobby = new Lobby(ledger, store, this.computers, time, policy);
    this.play = new Play(ledger, time);
    this.watch = new Watch(ledger, store, time);
    this.flags = new Flags(ledger, time, log);
    this.sweeper = new Sweeper(store, time, log, async (id) =>
      this.attend(id, await this.watch.game(id)),
    );
    ledger.observe((id, game) => this.attend(id, game));
  }

  start(): void {
    this.sweeper.start();
  }

  /** Ends the work between requests. The next server to run takes it up. */
  async stop(): Promise<void> {
    this.flags.stop();
    this.computers.stop();
    this.reviews.stop();
    await this.sweeper.stop();
  }

  remove(id: string): Promise<void> {
    return this.ledger.remove(id);
  }

  checkHealth(): Promise<void> {
    return this.store.ping();
  }

  private attend(id: string, game: Game | null): void {
    this.flags.attend(id, game);
    this.computers.notice(id, game);
    if (game) this.computers.wake(game);
  }
}
