/** Asks for the server's key. It names the server, since a link's `?api=` can choose any. */
import { API_ADDRESS } from './api/address';
import { button, html } from './dom';
import { field, form, input } from './fields';
import { clearNotices, showDialog } from './notices';
import { t } from './text/language';

/** What a header can carry, and not spaces alone. */
const PRINTABLE = ' *[!-~][ -~]*';

/** Null if the visitor declines, or leaves the screen. */
export async function askForKey(wasWrong: boolean, signal: AbortSignal): Promise<string | null> {
  const key = input({ id: 'api-key', type: 'password', required: true, pattern: PRINTABLE });
  const dialog: HTMLDialogElement = html(
    'dialog',
    { 'aria-label': t.key.label },
    html('p', {}, t.key.needed(API_ADDRESS)),
    form(
      () => Promise.resolve(dialog.close('yes')),
      wasWrong && html('div', { class: 'wrong', role: 'alert' }, t.key.wrong),
      field(t.key.label, key, t.key.kept),
      html(
        'div',
        { class: 'buttons' },
        button(t.cancel, () => dialog.close()),
        html('button', { class: 'primary' }, t.key.use),
      ),
    ),
  );
  clearNotices();
  return (await showDialog(dialog, signal)) ? key.value.trim() : null;
}
