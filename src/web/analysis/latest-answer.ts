/** A part of the screen that shows the answer to the latest question, and cancels the earlier ones. */
import { button, type Child, fill, html } from '../dom';
import { explain } from '../notices';
import { t } from '../text/language';
import { pause } from '../timers';

type Ask = (signal: AbortSignal) => Promise<Child[]>;

export class LatestAnswer {
  private readonly content = html('div', { class: 'answer' });
  readonly element = html('div', { tabindex: -1 }, this.content);
  private asking = new AbortController();

  /** It waits `delayMs` before it asks, so that stepping through positions sends nothing for them. */
  constructor(
    private readonly screen: AbortSignal,
    private readonly delayMs: number,
  ) {}

  async show(ask: Ask): Promise<void> {
    this.cancel();
    this.setBusy(true);
    const signal = AbortSignal.any([this.screen, this.asking.signal]);
    if (!this.content.hasChildNodes()) fill(this.content, html('p', { class: 'quiet' }, t.loading));
    const children = await pause(this.delayMs, signal)
      .then(() => ask(signal))
      .catch((error: unknown) => (signal.aborted ? [] : this.failure(error, ask)));
    if (signal.aborted) return;
    this.setBusy(false);
    fill(this.content, ...children);
  }

  /** Shows what needs no request. */
  say(...children: Child[]): void {
    this.cancel();
    this.setBusy(false);
    fill(this.content, ...children);
  }

  private cancel(): void {
    this.asking.abort();
    this.asking = new AbortController();
  }

  /** An old answer stays, so that the screen does not jump, but its moves cannot be pressed. */
  private setBusy(isBusy: boolean): void {
    if (this.content.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    this.content.inert = isBusy;
    this.element.ariaBusy = isBusy ? 'true' : null;
  }

  private failure(error: unknown, ask: Ask): Child[] {
    const [headline, detail] = explain(error);
    return [
      html('p', { class: 'wrong' }, html('strong', {}, headline), html('br'), detail),
      button(t.tryAgain, () => this.show(ask)),
    ];
  }
}
