/** The labels of a node, as fields. A new one goes on the point that is picked next on the board. */
import type { Label } from '../api/studies';
import { button, fill, html } from '../dom';
import { input } from '../fields';
import { t } from '../text/language';

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

export class LabelEditor {
  private readonly list = html('ul', { class: 'labels' });
  private readonly prompt = html('small', { role: 'status' });
  readonly addButton = button(t.studies.labels.add, () => this.setPicking(!this.isPicking), {
    class: 'slight',
    'aria-pressed': 'false',
  });
  readonly element = html('div', {}, this.prompt, this.list);
  private labels: readonly Label[] = [];
  private isPicking = false;

  constructor(private readonly onEdit: (labels: readonly Label[]) => void) {}

  show(labels: readonly Label[]): void {
    this.labels = labels;
    fill(this.list, ...labels.map((label) => this.row(label)));
  }

  setPicking(isPicking: boolean): void {
    this.isPicking = isPicking;
    this.addButton.ariaPressed = `${isPicking}`;
    fill(this.prompt, isPicking && t.studies.labels.pick);
    // Someone at the keyboard goes straight on to choose the point.
    if (isPicking && this.addButton.matches(':focus-visible'))
      document.querySelector<SVGElement>('.board > svg')?.focus();
  }

  /** False if no point was asked for. */
  takePoint(point: string): boolean {
    if (!this.isPicking) return false;
    this.setPicking(false);
    if (!this.labels.some((label) => label.point === point)) {
      const isFree = (letter: string): boolean => this.labels.every(({ text }) => text !== letter);
      this.replace([...this.labels, { point, text: LETTERS.find(isFree) ?? '?' }]);
    }
    const field = this.list.querySelector<HTMLInputElement>(`#label-${point}`);
    field?.focus();
    field?.select();
    return true;
  }

  private replace(labels: readonly Label[]): void {
    this.show(labels);
    this.onEdit(labels);
  }

  private row({ point, text }: Label): HTMLElement {
    const words = t.studies.labels;
    const attributes = { id: `label-${point}`, value: text, 'aria-label': words.at(point) };
    const field = input({ ...attributes, dir: 'auto', autocomplete: 'off' }, (text) => {
      this.labels = this.labels.map((label) => (label.point === point ? { point, text } : label));
      this.onEdit(this.labels);
    });
    const remove = (): void => this.replace(this.labels.filter((label) => label.point !== point));
    return html(
      'li',
      {},
      point,
      field,
      button('×', remove, { class: 'slight', 'aria-label': words.remove(point) }),
    );
  }
}
