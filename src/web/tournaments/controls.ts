/** Buttons and dialogs for steps that ask the server. */
import { button, type Child, html, setText } from '../dom';
import { form } from '../fields';
import { clearNotices, explain, report, showDialog } from '../notices';
import { t } from '../text/language';

/** It takes no second press while the first is under way, and reports a failure. */
export function stepButton(
  label: string,
  step: () => Promise<unknown>,
  attributes: Readonly<Record<string, string | boolean>> = {},
): HTMLElement {
  async function press(): Promise<void> {
    if (control.ariaBusy) return;
    control.ariaBusy = 'true';
    await step().catch(report);
    control.ariaBusy = null;
  }
  const control = button(label, press, attributes);
  return control;
}

/** A dialog lies outside what live updates redraw, so nothing that is typed into it can be lost. */
export class StepDialog {
  private readonly element: HTMLDialogElement;
  /** A notice would lie behind the dialog. */
  private readonly failure = html('div', { class: 'wrong', role: 'alert' });

  constructor(private readonly title: string) {
    this.element = html('dialog', { class: 'steps', 'aria-label': title });
  }

  /** The dialog closes when `step` succeeds, unless it gives false. */
  form(step: () => Promise<unknown>, ...children: Child[]): HTMLElement {
    return form(() => this.run(step), ...children);
  }

  button(label: string, step: () => Promise<unknown>, look = ''): HTMLElement {
    return stepButton(label, () => this.run(step), { class: look });
  }

  async show(signal: AbortSignal, ...children: Child[]): Promise<void> {
    const close = button(t.close, () => this.element.close());
    this.element.append(
      html('p', {}, this.title),
      html('div', { class: 'stack' }, ...children, this.failure, close),
    );
    clearNotices();
    await showDialog(this.element, signal);
  }

  private async run(step: () => Promise<unknown>): Promise<void> {
    setText(this.failure, '');
    try {
      if ((await step()) !== false) this.element.close();
    } catch (error) {
      if (!this.element.open) return report(error);
      setText(this.failure, explain(error)[1]);
      this.failure.scrollIntoView({ block: 'nearest' });
    }
  }
}
