import type { Logger } from 'pino';
import type { Game } from '../game/game';
import { type EngineList, OutsideSeats } from '../players/gomocup/outside-seats';
import { Pool } from '../players/pool';
import type { Store } from '../store/store';
import { Analyses } from './analyses';
import { Archive } from './archive';
import { Computers } from './computers';
import { computerDue, dueAt } from './due';
import { Flags } from './flags';
import { Ledger } from './ledger';
import { Lobby } from './lobby';
import { Play } from './play';
import type { Policy } from './policy';
import { Reviews } from './reviews';
import { Sweeper } from './sweeper';
import type { Time } from './time';
import { Warnings } from './warnings';
import { Watch } from './watch';
import { WriteRetries } from './write-retries';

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
  readonly warnings: Warnings;
  private readonly retries: WriteRetries;
  private readonly ledger: Ledger;
  private readonly flags: Flags;
  private readonly sweeper: Sweeper;

  constructor({ store, time, log, policy, engines }: ServiceParts) {
    const ledger = new Ledger(store, time, (id, game, isOwnWrite) =>
      this.attend(id, game, isOwnWrite),
    );
    const warnings = (this.warnings = new Warnings(log, time));
    const retries = (this.retries = new WriteRetries(time, warnings));
    this.time = time;
    this.store = store;
    this.ledger = ledger;
    this.engineNames = [...engines.keys()];
    this.computers = new Computers(
      ledger,
      this.pool,
      new OutsideSeats(engines),
      time,
      retries,
      warnings,
    );
    this.analyses = new Analyses(this.pool);
    this.reviews = new Reviews(ledger, store, this.pool, time, retries, warnings);
    this.archive = new Archive(store, time, policy);
    this.lobby = new Lobby(ledger, store, this.computers, time, policy);
    this.flags = new Flags(ledger, time, retries, warnings, store.isShared);
    this.play = new Play(ledger, time);
    this.watch = new Watch(ledger, store, this.flags, time);

    this.sweeper = new Sweeper(store, time, warnings, (id) => this.takeUp(id));
  }

  start(): void {
    const { ledger, warnings } = this;
    this.store.listen({
      changed: (id) => ledger.catchUp(id),
      lost: (err) => warnings.warn({ err }, "cannot hear the other servers' moves; reconnecting"),
      resumed: () => ledger.watchers.ids().forEach((id) => ledger.catchUp(id)),
    });
    this.sweeper.start();
  }

  /** Ends the work between requests. The next server to run takes it up. */
  async stop(): Promise<void> {
    this.flags.stop();
    this.computers.stop();
    this.reviews.stop();
    this.retries.stop();
    await this.sweeper.stop();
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

  /** Of several servers, the one that stored the last event holds the lease on the computer's reply. */
  private attend(id: string, game: Game | null, isOwnWrite: boolean): void {
    this.flags.attend(id, game);
    this.computers.notice(id, game);
    if (game && (isOwnWrite || !this.store.isShared)) this.computers.wake(game);
  }

  /** For a game that is due soon, and may have been left by a server that died. */
  private async takeUp(id: string): Promise<void> {
    const stored = await this.ledger.read(id);
    const { game } = stored;
    const now = this.time.now();
    const isAbandoned =
      this.store.isShared &&
      computerDue(game) &&
      !this.computers.isThinking(id) &&
      now >= (dueAt(game) ?? Infinity);
    this.attend(id, game, false);
    if (isAbandoned && (await this.store.lease(stored, now, dueAt(game, now))))
      this.computers.wake(game);
  }
}
