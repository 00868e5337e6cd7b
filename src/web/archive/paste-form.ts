/** Takes a list of moves, a link or a record as text: from its box, or pasted anywhere on the screen. */
import { html } from '../dom';
import { field, form } from '../fields';
import { t } from '../text/language';
import { keepForEntry } from '../view-state';
import { pastedText, type Selection } from './record-files';

/** A paste in one of these belongs to it. */
const OWN_PASTE = 'input, textarea, dialog';

/** The text stays in the box after it is sent, so that it can be corrected if it is refused. */
export function pasteForm(
  startImport: (selection: Selection) => Promise<void>,
  signal: AbortSignal,
): HTMLElement {
  const draft = keepForEntry('pasted text', '');
  const box = html(
    'textarea',
    {
      id: 'paste',
      rows: 3,
      required: true,
      placeholder: 'h8 i9 j10',
      spellcheck: 'false',
      autocapitalize: 'off',
    },
    draft.value,
  );
  const send = (): Promise<void> => startImport(pastedText(box.value, t.archive.pasted));
  box.addEventListener('input', () => (draft.value = box.value));

  function takePaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData('text/plain');
    if (!text?.trim() || document.activeElement?.closest(OWN_PASTE)) return;
    event.preventDefault();
    draft.value = box.value = text;
    void send();
  }
  document.addEventListener('paste', takePaste, { signal });

  return form(
    send,
    field(t.archive.paste, box),
    html('button', { type: 'submit' }, t.archive.importPasted),
  );
}
