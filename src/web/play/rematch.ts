/**
 * The rematch of a finished game between two people: the button that offers one, or the opponent's
 * offer. It looks for that with plain reads. A long poll would hold a connection for each finished
 * game that is open in a tab, and six of those would leave none to send a move.
 */
import { readRematch, takeRematch } from '../api/opponents';
import { isRefusal } from '../api/request';
import { offeredSeat, seatsIn } from '../api/seats';
import { type GameSummary, type GamesStreamMessage, otherSeat, reservedSeat } from '../api/types';
import { button, type Child, fill, html } from '../dom';
import { follow, type Follower, refollow } from '../live/follow';
import { ownGames } from '../live/own-games';
import { notify, report } from '../notices';
import { goTo, places } from '../places';
import { nameInSentence } from '../text/describe';
import { t } from '../text/language';
import { repeat } from '../timers';
import { offerButtons } from './offer';

/** An offer is likeliest just after the game, so the reads get rarer as time goes by. */
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;
const PAUSE_GROWTH = 1.1;
const TICK_MS = 250;

export class Rematch implements Follower {
  readonly element = html('div', { class: 'rematch', 'aria-live': 'polite' });
  private next: GameSummary | null = null;
  private pauseMs = FIRST_PAUSE_MS;
  private readAt = -Infinity;

  constructor(
    private readonly game: GameSummary,
    private readonly signal: AbortSignal,
    private readonly onChange: () => void,
  ) {
    this.draw();
    repeat(TICK_MS, signal, () => this.readIfDue());
    document.addEventListener('visibilitychange', () => this.hurry(), { signal });
    // An account's stream tells of an offer at once.
    ownGames.listen((own) => own?.rematchOf === game.id && this.show(own), signal);
    follow(this, signal);
  }

  /** The news that the opponent wants a rematch, while that waits for an answer. */
  get offer(): string | undefined {
    const seat = this.next && offeredSeat(this.next);
    return this.next && seat
      ? t.offers.rematch(nameInSentence(this.next, otherSeat(seat)))
      : undefined;
  }

  /** Once there is an offer, the stream tells what becomes of it. */
  gameIds(): string[] {
    return this.next?.status === 'waiting' ? [this.next.id] : [];
  }

  onGame({ game }: GamesStreamMessage): void {
    this.show(game);
  }

  onDeleted(): void {
    this.show(null);
  }

  onConnection(): void {}

  private hurry(): void {
    this.pauseMs = FIRST_PAUSE_MS;
  }

  private readIfDue(): void {
    const isForgotten = document.hidden && this.pauseMs === LONGEST_PAUSE_MS;
    if (this.next || isForgotten || performance.now() < this.readAt + this.pauseMs) return;
    this.readAt = Infinity;
    this.pauseMs = Math.min(PAUSE_GROWTH * this.pauseMs, LONGEST_PAUSE_MS);
    void readRematch(this.game.id, this.signal)
      .then((game) => this.next ?? this.show(game))
      // The next read is the retry.
      .catch(() => {})
      .finally(() => (this.readAt = performance.now()));
  }

  private show(game: GameSummary | null): void {
    // After an offer that was declined, withdrawn or left to expire, a new one may be made.
    const next = game?.result && reservedSeat(game) ? null : game;
    if (next?.id === this.next?.id && next?.status === this.next?.status) return;
    this.next = next;
    this.hurry();
    refollow();
    this.draw();
    this.onChange();
  }

  private draw(): void {
    fill(this.element, this.content());
  }

  private content(): Child {
    const { next, signal } = this;
    const seat = next && offeredSeat(next);
    if (next && seat) {
      const answers = offerButtons(next, seat, (game) => this.show(game), signal);
      return html('div', { class: 'proposal' }, html('p', {}, this.offer), answers);
    }
    const label = next ? t.offers.toRematch : t.offers.askRematch;
    return html(
      'div',
      { class: 'buttons' },
      button(label, () => this.open()),
    );
  }

  private async open(): Promise<void> {
    const { next, game, signal } = this;
    if (next && seatsIn(next).length > 0) return goTo(places.game(next.id));
    try {
      // Asking again for a rematch that exists recovers a guest's token for it.
      goTo(places.game((await takeRematch(game.id, signal)).id));
    } catch (error) {
      if (isRefusal(error, 'account_not_found')) notify(t.offers.opponentDeleted);
      else report(error);
    }
  }
}
