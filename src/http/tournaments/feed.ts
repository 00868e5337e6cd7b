/** What a tournament's stream sends. It holds only the latest state, so a slow reader costs no memory. */
import type { Cancel, Time } from '../../service/time';
import { cellsOf } from '../../service/tournaments/ledger';
import { standingsJson, streamFieldsJson } from '../../service/tournaments/shared-views';
import type { Tournament } from '../../tournament/tournament';
import type { Feed } from '../event-stream';
import { deletedEvent } from '../games/feeds';

/** A large tournament's message is large too, so its stream sends at most one in each period: a second for 500 entrants in round 9. */
const PERIOD_MS_PER_1000_CELLS = 200;

export class TournamentFeed implements Feed {
  /** The latest state, until work on its message begins. */
  private waiting: Tournament | null = null;
  private ready: (() => string) | null = null;
  private isBusy = false;
  private isDeleted = false;
  private cancelRest: Cancel | null = null;

  constructor(
    private readonly id: string,
    private readonly time: Time,
    private readonly signal: AbortSignal,
    private readonly onReady: () => void,
  ) {
    signal.addEventListener('abort', () => this.cancelRest?.());
  }

  /** Null means that the tournament was deleted. */
  update(tournament: Tournament | null): void {
    this.waiting = tournament;
    if (tournament) return void (this.isBusy || this.prepare());
    this.isDeleted = true;
    this.offer(() => deletedEvent(this.id));
  }

  next(): string | null {
    const message = this.ready?.() ?? null;
    this.ready = null;
    return message;
  }

  isOver(): boolean {
    return this.isDeleted;
  }

  private async prepare(): Promise<void> {
    this.isBusy = true;
    while (this.waiting) {
      const tournament = this.waiting;
      this.waiting = null;
      const standings = await standingsJson(tournament);
      if (this.isDeleted || this.signal.aborted) return;
      const fields = `${streamFieldsJson(tournament)},"standings":${standings}`;
      this.offer(
        () => `id: ${tournament.version}\ndata: {${fields},"serverTime":${this.time.now()}}\n\n`,
      );
      await this.rest(PERIOD_MS_PER_1000_CELLS * Math.floor(cellsOf(tournament) / 1000));
    }
    this.isBusy = false;
  }

  private offer(message: () => string): void {
    this.ready = message;
    this.onReady();
  }

  /** All streams end their rests at the same moments, so that they read the same state and share its JSON. */
  private async rest(periodMs: number): Promise<void> {
    if (periodMs === 0) return;
    await new Promise<void>((resolve) => {
      this.cancelRest = this.time.after(periodMs - (this.time.now() % periodMs), resolve);
    });
  }
}
