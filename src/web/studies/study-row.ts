/** A study as a line of a list. */
import type { Study } from '../api/studies';
import { html } from '../dom';
import { places } from '../places';
import { t } from '../text/language';

export const studyRow = (
  { id, title, nodeCount }: Pick<Study, 'id' | 'title' | 'nodeCount'>,
  facts: readonly (string | null)[],
): HTMLElement =>
  html(
    'li',
    {},
    html(
      'a',
      { class: 'game-row', href: places.study(id) },
      html('span', { class: 'names' }, html('bdi', {}, title)),
      html('span', { class: 'tag' }, t.moves(nodeCount)),
      html('small', {}, facts.filter(Boolean).join(' · ')),
    ),
  );
