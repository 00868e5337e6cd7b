/** Asks for one of the operator's secrets. It names the server, since a link's `?api=` can choose any. */
import { API_ADDRESS } from './api/address';
import { button, html } from './dom';
import { field, form, input } from './fields';
import { clearNotices, showDialog } from './notices';
import { t } from './text/language';

/** What a header can carry, and not spaces alone. */
const PRINTABLE = ' *[!-~][ -~]*';

/** Null if the visitor declines, or leaves the screen. */
export async function askForSecret(
  words: typeof t.key,
  wasWrong: boolean,
  signal: AbortSignal,
): Promise<string | null> {
  const secret = input({
    id: 'secret',
    type: 'password',
    // Otherwise a password manager takes the field for the account's password. It ignores `off`.
    autocomplete: 'one-time-code',
    required: true,
    pattern: PRINTABLE,
  });
  const dialog: HTMLDialogElement = html(
    'dialog',
    { 'aria-label': words.label },
    html('p', {}, words.needed(API_ADDRESS)),
    form(
      () => Promise.resolve(dialog.close('yes')),
      wasWrong && html('div', { class: 'wrong', role: 'alert' }, words.wrong),
      field(words.label, secret, words.kept),
      html(
        'div',
        { class: 'buttons' },
        button(t.cancel, () => dialog.close()),
        html('button', { class: 'primary' }, words.use),
      ),
    ),
  );
  clearNotices();
  return (await showDialog(dialog, signal)) ? secret.value.trim() : null;
}
