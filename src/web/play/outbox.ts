/** The visitor's moves and actions on their way to the server. None is dropped without a word. */
import { readGame } from '../api/reading';
import { isRefusal } from '../api/request';
import type { Game, Seat } from '../api/types';
import { submit, type Submission } from '../api/writing';
import { clearNotices, report } from '../notices';

/** After this long without an answer, the visitor is told that their move or action has not arrived. */
const SLOW_MS = 2000;

export const takesTurn = (submission: Submission): boolean =>
  submission.expectedVersion !== undefined;

interface Entry {
  readonly seat: Seat;
  readonly submission: Submission;
  readonly cancel: AbortController;
}

/** They are sent one at a time, in order. They go on being sent if the visitor leaves the screen. */
export class Outbox {
  isSlow = false;
  private entries: readonly Entry[] = [];

  constructor(
    private readonly latestGame: () => Game,
    private readonly onAnswer: (game: Game) => void,
    private readonly onChange: () => void,
  ) {}

  get submissions(): Submission[] {
    return this.entries.map(({ submission }) => submission);
  }

  add(seat: Seat, submission: Submission): void {
    if (this.submissions.some(({ type }) => type === submission.type)) return;
    // Whoever gives up no longer wants their move played, and must not wait behind its retries.
    if (submission.type === 'resign') this.withdraw(() => true);
    this.entries = [...this.entries, { seat, submission, cancel: new AbortController() }];
    clearNotices();
    if (this.entries.length === 1) void this.sendFirst();
    this.onChange();
  }

  /** Stops sending those that match. */
  withdraw(matches: (submission: Submission) => boolean): void {
    for (const entry of this.entries.toReversed())
      if (matches(entry.submission)) this.remove(entry);
  }

  private async sendFirst(): Promise<void> {
    const [entry] = this.entries;
    const { signal } = entry.cancel;
    const timer = setTimeout(() => {
      this.isSlow ||= !signal.aborted;
      this.onChange();
    }, SLOW_MS);
    const game = await this.send(entry).catch(report);
    clearTimeout(timer);
    // The answer comes first, because removing the entry sends the next one with the game's version.
    if (game) this.onAnswer(game);
    this.remove(entry);
    this.onChange();
  }

  /**
   * An offer of a draw or its answer raises the game's version, but must not cost the visitor their
   * move. So a turn goes with the latest version: `LiveGame` withdraws it if the position changes.
   */
  private async send(entry: Entry): Promise<Game> {
    const {
      seat,
      submission,
      cancel: { signal },
    } = entry;
    const game = this.latestGame();
    const { id, version } = game;
    if (!takesTurn(submission)) return submit(game, seat, submission, signal);
    try {
      return await submit(game, seat, { ...submission, expectedVersion: version }, signal);
    } catch (error) {
      if (!isRefusal(error, 'version_conflict')) throw error;
      this.onAnswer(await readGame(id, signal));
      if (signal.aborted || this.latestGame().version === version) throw error;
      return this.send(entry);
    }
  }

  private remove(entry: Entry): void {
    const wasFirst = entry === this.entries[0];
    entry.cancel.abort();
    this.entries = this.entries.filter((other) => other !== entry);
    if (!wasFirst) return;
    this.isSlow = false;
    if (this.entries.length > 0) void this.sendFirst();
  }
}
