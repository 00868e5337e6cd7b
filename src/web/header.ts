/** The bar above every screen. */
import { API_ADDRESS } from './api/address';
import { session } from './api/session';
import { button, fill, html, svg } from './dom';
import { goTo, places, presentPlace } from './places';
import { switchLanguage, t } from './text/language';

export const header = html('header');

const MENU = 'M4 6h16M4 12h16M4 18h16';
const PERSON = 'M12 4a4 4 0 1 0 0 8a4 4 0 1 0 0-8zM4 21a8 6 0 0 1 16 0z';

const link = (href: string, ...label: (Node | string)[]): HTMLElement =>
  html(
    'a',
    { href, 'aria-current': href === (location.hash.split('?')[0] || places.home) && 'page' },
    ...label,
  );

/** A narrow screen shows the icon in place of the words. */
function iconLink(href: string, label: string, shape: string, look = ''): HTMLElement {
  const icon = svg('svg', { viewBox: '0 0 24 24', class: look }, svg('path', { d: shape }));
  const element = link(href, icon, html('bdi', {}, label));
  element.className = 'with-icon';
  element.ariaLabel = element.title = label;
  return element;
}

/** A narrow screen has room for one link, which leads to a page with them all. */
function furtherLinks(): HTMLElement[] {
  const [name] = presentPlace();
  const wide = (href: string, label: string, ...screens: string[]): HTMLElement =>
    html(
      'a',
      { href, class: 'in-long-menu', 'aria-current': screens.includes(name) && 'page' },
      label,
    );
  const narrow = iconLink(places.more, t.learn.more, MENU);
  narrow.classList.add('in-short-menu');
  return [
    wide(places.tournaments, t.learn.tournaments, 'tournaments', 'tournament'),
    wide(places.emptyBoard, t.learn.analysis, 'analysis'),
    wide(places.studies, t.learn.studies, 'studies', 'study'),
    wide(places.puzzles, t.learn.puzzles, 'puzzles', 'puzzle'),
    wide(places.leaderboard, t.ratings.leaderboard, 'leaderboard'),
    narrow,
  ];
}

function accountLink(): HTMLElement {
  if (session) return iconLink(places.profile(session.username), session.username, PERSON, 'lit');
  const [name, next] = presentPlace();
  const returnTo = ['sign-in', 'sign-up'].includes(name) ? next : location.hash;
  return iconLink(places.signIn(returnTo), t.account.signIn, PERSON);
}

export function drawHeader(): void {
  const changeLanguage = (): void => {
    switchLanguage();
    goTo(location.hash);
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
      ...furtherLinks(),
      html('a', { href: `${API_ADDRESS}/docs`, class: 'for-wide-screens' }, 'API'),
      accountLink(),
      button(t.nav.otherLanguage, changeLanguage, { id: 'language' }),
    ),
  );
}
