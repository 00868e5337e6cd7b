/** The frame around the screens, and the choice of screen by address. */
import { ownRefusal } from './api/own-refusal';
import { acceptDroppedFiles } from './archive/import-card';
import { drawImportProgress, importProgress } from './archive/import-progress';
import { archiveScreen } from './archive/screen';
import { button, fill, html } from './dom';
import { drawHeader, header } from './header';
import { homeScreen } from './home/screen';
import { alertArea, resetAlerts } from './live/alerts';
import { clearNotices, explain, noticeArea } from './notices';
import { isGameId, type Screen } from './places';
import { playScreen } from './play/screen';
import { replayScreen, reviewScreen } from './review/screen';
import { t } from './text/language';
import { restoreScroll } from './view-state';

const ofGame =
  (screen: Screen): Screen =>
  (signal, id) =>
    isGameId(id) ? screen(signal, id) : failure(ownRefusal(404, 'game_not_found'));

const SCREENS = new Map<string, Screen>([
  ['archive', archiveScreen],
  ['game', ofGame(playScreen)],
  ['replay', ofGame(replayScreen)],
  ['review', ofGame(reviewScreen)],
]);

const main = html('main');
let visit = new AbortController();

function failure(error: unknown): HTMLElement {
  const [headline, detail] = explain(error);
  return html(
    'section',
    { class: 'card failure', role: 'alert' },
    html('h1', {}, headline),
    html('p', {}, detail),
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
  drawImportProgress();
  clearNotices();
  fill(main, html('p', { class: 'loading' }, t.loading));
  const content = await Promise.resolve(screen(signal, id)).catch(failure);
  if (signal.aborted) return;
  fill(main, content);
  restoreScroll(signal);
}

// The browser would scroll before the screen has loaded, while the page is still short.
history.scrollRestoration = 'manual';
document.body.append(header, alertArea, importProgress, main, noticeArea);
acceptDroppedFiles();
addEventListener('hashchange', () => void showPlace());
void showPlace();
