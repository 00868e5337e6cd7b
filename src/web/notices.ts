/** Short messages over the page, and a question before a step that cannot be undone. */
import { Refused } from './api/request';
import { button, html } from './dom';
import { t, wordFor } from './text/language';

const SHOWN_MS = 7000;

export const noticeArea = html('div', { class: 'notices', role: 'alert' });

export function notify(headline: string, detail?: string): void {
  const notice = html(
    'div',
    { class: detail ? 'notice refusal' : 'notice' },
    html('strong', {}, headline),
    detail && html('p', { lang: 'en' }, detail),
  );
  notice.addEventListener('click', () => notice.remove());
  setTimeout(() => notice.remove(), SHOWN_MS);
  noticeArea.replaceChildren(notice);
}

export const clearNotices = (): void => noticeArea.replaceChildren();

/** A headline in the visitor's language, and the server's own words. */
export const explain = (error: unknown): [headline: string, detail: string] =>
  error instanceof Refused
    ? [wordFor(t.refusals, error.code, t.refused), error.message]
    : [t.unreachable, error instanceof Error ? error.message : String(error)];

/** Leaving a screen cancels its requests, which is no failure. */
export function report(error: unknown): void {
  if (!(error instanceof DOMException && error.name === 'AbortError')) notify(...explain(error));
}

export function confirm(question: string, yes: string, signal: AbortSignal): Promise<boolean> {
  const dialog: HTMLDialogElement = html(
    'dialog',
    { 'aria-label': question },
    html('p', {}, question),
    html(
      'div',
      { class: 'buttons' },
      button(t.cancel, () => dialog.close()),
      button(yes, () => dialog.close('yes'), { class: 'primary' }),
    ),
  );
  return showDialog(dialog, signal);
}

/** Whether it was closed with `yes`. Leaving the screen closes it too. */
export function showDialog(dialog: HTMLDialogElement, signal: AbortSignal): Promise<boolean> {
  const dismiss = (): void => dialog.close();
  signal.addEventListener('abort', dismiss);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      signal.removeEventListener('abort', dismiss);
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    });
  });
}
