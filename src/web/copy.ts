/** Text for the visitor to pass on, such as a link. */
import { button, html } from './dom';
import { notify, showDialog } from './notices';
import { t } from './text/language';
import { NEVER_ABORTED } from './timers';

/** A field that selects all its text, so that it can also be copied by hand. */
export function textToCopy(id: string, label: string, text: string): HTMLElement {
  const attributes = { id, readonly: true, 'aria-label': label };
  const control = text.includes('\n')
    ? html('textarea', { ...attributes, rows: 8 }, text)
    : html('input', { ...attributes, value: text });
  control.addEventListener('focus', () => control.select());
  return control;
}

/** If the browser will not copy, the text is shown. */
export async function copyText(text: string, done: string): Promise<void> {
  try {
    // The clipboard API is missing on plain HTTP, where the old command still works.
    if (isSecureContext) await navigator.clipboard.writeText(text);
    else if (!copyByCommand(text)) return await showText(text);
    notify(done);
  } catch {
    await showText(text);
  }
}

function copyByCommand(text: string): boolean {
  const opener = document.activeElement;
  const carrier = html('textarea', { class: 'unseen', readonly: true }, text);
  (opener?.closest('dialog') ?? document.body).append(carrier);
  carrier.focus({ preventScroll: true });
  carrier.select();
  const isCopied = document.execCommand('copy');
  carrier.remove();
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  return isCopied;
}

async function showText(text: string): Promise<void> {
  const dialog: HTMLDialogElement = html(
    'dialog',
    { 'aria-label': t.copyByHand },
    html('p', {}, t.copyByHand),
    html(
      'div',
      { class: 'stack' },
      textToCopy('text-to-copy', t.play.copy, text),
      button(t.close, () => dialog.close()),
    ),
  );
  await showDialog(dialog, NEVER_ABORTED);
}
