/** What is known of a game besides its moves. */
import type { Game } from '../api/types';
import { html } from '../dom';
import { describeDayPlayed, describeSettings, namesWithoutColors } from '../text/describe';
import { t } from '../text/language';

export function about(game: Game): HTMLElement {
  const { event, round, note } = game.info;
  const facts = [
    event,
    round && t.review.round(round),
    describeDayPlayed(game),
    describeSettings(game),
  ].filter(Boolean);
  // A note that only holds the names is shown above the board, in the visitor's language.
  const hasOwnNote = note !== null && namesWithoutColors(game).length === 0;
  return html(
    'div',
    { class: 'stack' },
    html(
      'small',
      { class: 'facts' },
      ...facts.flatMap((fact, index) => [index > 0 && ' · ', html('bdi', {}, fact)]),
    ),
    hasOwnNote && html('p', { class: 'card game-note', dir: 'auto' }, note),
  );
}

/** The players of a game whose file does not say who had which colour. */
export function pairing(game: Game): HTMLElement | null {
  const [first, second] = namesWithoutColors(game).map((name) => html('bdi', {}, name));
  if (!first) return null;
  return html(
    'p',
    { class: 'pairing' },
    html('strong', {}, first, ' – ', second),
    html('small', {}, t.review.colorsUnknown),
  );
}
