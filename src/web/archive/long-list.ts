/** A list that may hold thousands of imported games, of which it draws only the first. */
import { button, fill, html } from '../dom';
import { t } from '../text/language';
import { repeat } from '../timers';
import { type Kept, keepForEntry } from '../view-state';
import { onImportChange } from './import-queue';

const FIRST_ROWS = 10;
const MORE_ROWS = 50;
const REDRAW_MS = 250;

export class LongList<Item> {
  private readonly rows = html('ul', { class: 'games' });
  private readonly foot = html('div', { class: 'buttons' });
  readonly element = html('div', { class: 'stack' }, this.rows, this.foot);
  private readonly length: Kept<number>;

  constructor(
    private readonly name: string,
    private readonly drawRow: (item: Item, previous?: Item) => HTMLElement,
  ) {
    this.length = keepForEntry(`${name} length`, FIRST_ROWS);
  }

  show(items: readonly Item[]): void {
    const shown = items.slice(0, this.length.value);
    const showMore = (): void => {
      this.length.value += MORE_ROWS;
      this.show(items);
    };
    const left = items.length - shown.length;
    fill(this.rows, ...shown.map((item, index) => this.drawRow(item, shown[index - 1])));
    fill(
      this.foot,
      left > 0 && button(t.archive.moreOf(left), showMore, { id: `${this.name}-more` }),
    );
  }

  shorten(): void {
    this.length.value = FIRST_ROWS;
  }
}

/** Draws now and as an import goes on, but not for each of thousands of small files. */
export function drawWithImports(draw: () => void, signal: AbortSignal): void {
  let isStale = false;
  onImportChange(() => (isStale = true), signal);
  repeat(REDRAW_MS, signal, () => {
    if (isStale) draw();
    isStale = false;
  });
  draw();
}
