/** The frame around the screens, and the choice of screen by address. */
import { API_ADDRESS } from './api/address';
import { archiveScreen } from './archive/screen';
import { acceptDroppedFiles } from './archive/importer';
import { button, fill, html } from './dom';
import { homeScreen } from './home/screen';
import { clearNotices, explain, noticeArea } from './notices';
import { places, type Screen } from './places';
import { playScreen } from './play/screen';
import { replayScreen, reviewScreen } from './review/screen';
import { switchLanguage, t } from './text/language';

const SCREENS = new Map<string, Screen>([
  ['archive', archiveScreen],
  ['game', playScreen],
  ['replay', replayScreen],
  ['review', reviewScreen],
]);

const header = html('header');
const main = html('main');
let visit = new AbortController();

function drawHeader(): void {
  const link = (href: string, label: string): HTMLElement =>
    html('a', { href, 'aria-current': href === (location.hash || places.home) && 'page' }, label);
  const changeLanguage = (): Promise<void> => {
    switchLanguage();
    return showPlace();
  };
  fill(
    header,
    html(
      'a',
      { class: 'brand', href: places.home },
      html('img', { src: 'assets/icon.svg', alt: '' }),
      t.title,
    ),
    html(
      'nav',
      {},
      link(places.home, t.nav.play),
      link(places.archive, t.nav.archive),
      link(`${API_ADDRESS}/docs`, 'API'),
      button(t.nav.otherLanguage, changeLanguage, { id: 'language' }),
    ),
  );
}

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
  document.title = t.title;
  drawHeader();
  clearNotices();
  fill(main, html('p', { class: 'loading' }, t.loading));
  const content = await Promise.resolve(screen(signal, id)).catch(failure);
  if (!signal.aborted) fill(main, content);
}

document.body.append(header, main, noticeArea);
acceptDroppedFiles(() => visit.signal);
addEventListener('hashchange', () => void showPlace());
void showPlace();
