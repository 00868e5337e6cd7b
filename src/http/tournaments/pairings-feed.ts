/**
 * What a tournament's stream sends with `only=pairings`. It is for entrants who wait for their next
 * game: in a large tournament, the standings after each result would crowd out their moves.
 */
import type { Time } from '../../service/time';
import { pairingsKey, streamFieldsJson } from '../../service/tournaments/shared-views';
import type { Tournament } from '../../tournament/tournament';
import type { Feed } from '../event-stream';
import { deletedEvent } from '../games/feeds';

export class PairingsFeed implements Feed {
  /** The latest state, until the client can take it. Null means that it was deleted. */
  private waiting: Tournament | null | undefined;
  private sentKey = '';
  private isDeleted = false;

  constructor(
    private readonly id: string,
    private readonly time: Time,
    private readonly onReady: () => void,
  ) {}

  update(tournament: Tournament | null): void {
    this.waiting = tournament;
    this.isDeleted = tournament === null;
    this.onReady();
  }

  next(): string | null {
    const tournament = this.waiting;
    this.waiting = undefined;
    if (tournament === null) return deletedEvent(this.id);
    if (!tournament || pairingsKey(tournament) === this.sentKey) return null;
    this.sentKey = pairingsKey(tournament);
    const fields = streamFieldsJson(tournament);
    return `event: pairings\nid: ${tournament.version}\ndata: {${fields},"serverTime":${this.time.now()}}\n\n`;
  }

  isOver(): boolean {
    return this.isDeleted;
  }
}
