/** The bar above every screen. */
import { API_ADDRESS } from './api/address';
import { button, fill, html } from './dom';
import { goTo, places } from './places';
import { switchLanguage, t } from './text/language';

export const header = html('header');

export function drawHeader(): void {
  const link = (href: string, label: string): HTMLElement =>
    html('a', { href, 'aria-current': href === (location.hash || places.home) && 'page' }, label);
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
      link(`${API_ADDRESS}/docs`, 'API'),
      button(t.nav.otherLanguage, changeLanguage, { id: 'language' }),
    ),
  );
}
