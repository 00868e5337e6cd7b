/** Notes to be read. */
import { type Child, html } from '../dom';
import { t } from '../text/language';
import type { Notes } from './notes';

export function viewNotes({ comment, labels }: Notes): Child[] {
  const items = labels.map(({ point, text }) => html('li', {}, `${point} `, html('bdi', {}, text)));
  return [
    comment && html('p', { class: 'comment', dir: 'auto' }, comment),
    labels.length > 0 &&
      html('ul', { class: 'labels quiet', 'aria-label': t.studies.labels.title }, ...items),
  ];
}
