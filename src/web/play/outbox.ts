/** The visitor's moves and actions on their way to the server. None is dropped without a word. */
import type { Game, Seat } from '../api/types';
import { sendStep, type Step } from '../api/writing';
import { clearNotices, report } from '../notices';

/** After this long without an answer, the visitor is told that their step has not arrived. */
const SLOW_MS = 2000;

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
    private readonly gameId: string,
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
    const game = await sendStep(this.gameId, entry.seat, entry.step, signal).catch(report);
    clearTimeout(timer);
    this.remove(entry);
    if (game) this.onAnswer(game);
    this.onChange();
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
