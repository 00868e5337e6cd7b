/** The visitor's moves and actions on their way to the server. None is dropped without a word. */
import { readGame } from '../api/reading';
import { isRefusal } from '../api/request';
import type { Game, Seat } from '../api/types';
import { sendStep, type Step } from '../api/writing';
import { clearNotices, report } from '../notices';

/** After this long without an answer, the visitor is told that their step has not arrived. */
const SLOW_MS = 2000;

export const takesTurn = (step: Step): boolean => step.expectedVersion !== undefined;

interface Entry {
  readonly seat: Seat;
  readonly step: Step;
  readonly cancel: AbortController;
}

/** Steps are sent one at a time, in order. They go on being sent if the visitor leaves the screen. */
export class Outbox {
  isSlow = false;
  private entries: readonly Entry[] = [];

  constructor(
    private readonly latestGame: () => Game,
    private readonly onAnswer: (game: Game) => void,
    private readonly onChange: () => void,
  ) {}

  get steps(): Step[] {
    return this.entries.map(({ step }) => step);
  }

  add(seat: Seat, step: Step): void {
    if (this.steps.some(({ type }) => type === step.type)) return;
    // Whoever gives up no longer wants their move played, and must not wait behind its retries.
    if (step.type === 'resign') this.withdraw(() => true);
    this.entries = [...this.entries, { seat, step, cancel: new AbortController() }];
    clearNotices();
    if (this.entries.length === 1) void this.sendFirst();
    this.onChange();
  }

  /** Stops sending the steps that match. */
  withdraw(matches: (step: Step) => boolean): void {
    for (const entry of this.entries.toReversed()) if (matches(entry.step)) this.remove(entry);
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
   * move. So a turn goes with the latest version: the table withdraws it if the position changes.
   */
  private async send(entry: Entry): Promise<Game> {
    const {
      seat,
      step,
      cancel: { signal },
    } = entry;
    const { id, version } = this.latestGame();
    if (!takesTurn(step)) return sendStep(id, seat, step, signal);
    try {
      return await sendStep(id, seat, { ...step, expectedVersion: version }, signal);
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
