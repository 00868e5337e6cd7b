/** Short messages over the page, and a question before a step that cannot be undone. */
import { Refused, Unanswered } from './api/request';
import { button, html } from './dom';
import { ignoreDoublePresses } from './double-press';
import { returnFocus } from './focus';
import { keepOutOfTheWay } from './notice-place';
import { t } from './text/language';
import { describeProblem, headlineOf } from './text/problems';

const SHOWN_MS = 7000;

export const noticeArea = html('div', { class: 'notices', role: 'alert' });
let shown = new AbortController();

ignoreDoublePresses();

export function notify(headline: string, detail?: string): void {
  clearNotices();
  const notice = html(
    'div',
    { class: detail ? 'notice refusal' : 'notice' },
    html('strong', {}, headline),
    detail && html('p', {}, detail),
  );
  notice.addEventListener('click', clearNotices);
  setTimeout(() => notice.isConnected && clearNotices(), SHOWN_MS);
  noticeArea.append(notice);
  keepOutOfTheWay(noticeArea, shown.signal);
}

export function clearNotices(): void {
  shown.abort();
  shown = new AbortController();
  noticeArea.replaceChildren();
  noticeArea.style.top = '';
}

/** What went wrong and what to do about it, both in the visitor's language. */
export function explain(error: unknown): [headline: string, detail: string] {
  if (error instanceof Refused) return [headlineOf(error.problem), describeProblem(error.problem)];
  const mishap = error instanceof Unanswered ? error.blame : 'bug';
  // The player is spared the error itself, but a developer needs it.
  if (mishap === 'bug') console.error(error);
  return [...t.refusals.mishaps[mishap]];
}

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
  const opener = document.activeElement;
  const dismiss = (): void => dialog.close();
  signal.addEventListener('abort', dismiss);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      signal.removeEventListener('abort', dismiss);
      dialog.remove();
      if (!signal.aborted) returnFocus(opener);
      resolve(dialog.returnValue === 'yes');
    });
  });
}
