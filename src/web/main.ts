/** The frame around the screens, and the choice of screen by address. */
import { archiveScreen } from './archive/screen';
import { acceptDroppedFiles } from './archive/importer';
import { button, fill, html } from './dom';
import { drawHeader, header } from './header';
import { homeScreen } from './home/screen';
import { alertArea, resetAlerts } from './live/alerts';
import { clearNotices, explain, noticeArea } from './notices';
import { type Screen } from './places';
import { playScreen } from './play/screen';
import { replayScreen, reviewScreen } from './review/screen';
import { t } from './text/language';

const SCREENS = new Map<string, Screen>([
  ['archive', archiveScreen],
  ['game', playScreen],
  ['replay', replayScreen],
  ['review', reviewScreen],
]);

const main = html('main');
let visit = new AbortController();

function failure(error: unknown): HTMLElement {
  const [headline, detail] = explain(error);
  return html(
    'section',
    { class: 'card failure', role: 'alert' },
    html('h1', {}, headline),
    html('p', { lang: 'en' }, detail),
    button(t.tryAgain, showPlace),
  );
}

async function showPlace(): Promise<void> {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, name = '', id = ''] = location.hash.split('/');
  const screen = SCREENS.get(name) ?? homeScreen;

  document.documentElement.lang = t.locale;
  resetAlerts();
  drawHeader();
  clearNotices();
  fill(main, html('p', { class: 'loading' }, t.loading));
  const content = await Promise.resolve(screen(signal, id)).catch(failure);
  if (!signal.aborted) fill(main, content);
}

document.body.append(header, alertArea, main, noticeArea);
acceptDroppedFiles(() => visit.signal);
addEventListener('hashchange', () => void showPlace());
void showPlace();
