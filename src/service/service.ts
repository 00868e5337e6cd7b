import type { Logger } from 'pino';
import type { Store } from '../store/store';
import { Flags } from './flags';
import { Ledger } from './ledger';
import { Lobby, type Policy } from './lobby';
import { Play } from './play';
import { Sweeper } from './sweeper';
import type { Time } from './time';
import { Watch } from './watch';

export interface ServiceParts {
  readonly store: Store;
  readonly time: Time;
  readonly log: Logger;
  readonly policy: Policy;
}

/** The use cases, and the work that goes on between requests. */
export class Service {
  readonly time: Time;
  readonly lobby: Lobby;
  readonly play: Play;
  readonly watch: Watch;
  private readonly store: Store;
  private readonly ledger: Ledger;
  private readonly flags: Flags;
  private readonly sweeper: Sweeper;

  constructor({ store, time, log, policy }: ServiceParts) {
    const ledger = new Ledger(store);
    this.time = time;
    this.store = store;
    this.ledger = ledger;
    this.lobby = new Lobby(ledger, store, time, policy);
    this.play = new Play(ledger, time);
    this.watch = new Watch(ledger, store, time);
    this.flags = new Flags(ledger, time, log);
    this.sweeper = new Sweeper(store, time, log, async (id) =>
      this.flags.attend(id, await this.watch.game(id)),
    );
    ledger.observe((id, game) => this.flags.attend(id, game));
  }

  start(): void {
    this.sweeper.start();
  }

  async stop(): Promise<void> {
    this.flags.stop();
    await this.sweeper.stop();
  }

  remove(id: string): Promise<void> {
    return this.ledger.remove(id);
  }

  checkHealth(): Promise<void> {
    return this.store.ping();
  }
}
