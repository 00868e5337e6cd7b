/** What anyone can take away from a tournament: a printout, its link and its files. */
import { exportAddress, type Tournament } from '../api/tournaments';
import { copyText } from '../copy';
import { button, html } from '../dom';
import { t } from '../text/language';
import { addressOf } from './links';

export function takeaways({ id }: Tournament): HTMLElement {
  const words = t.tournaments.takeaways;
  const files = Object.entries(words.files).map(([format, label]) =>
    html('a', { class: 'button', href: exportAddress(id, format) }, label),
  );
  return html(
    'div',
    { class: 'buttons takeaways no-print' },
    button(words.print, () => print()),
    button(words.copyLink, () => copyText(addressOf(id), t.play.copied)),
    ...files,
  );
}
