/** Leads to the screens for which a narrow header has no room. */
import { html } from './dom';
import { places, type Screen } from './places';
import { t } from './text/language';

const row = (href: string, name: string, about: string): HTMLElement =>
  html(
    'li',
    {},
    html('a', { class: 'game-row', href }, html('strong', {}, name), html('small', {}, about)),
  );

export const moreScreen: Screen = () => {
  const { more, tournaments, analysis, studies, puzzles, about } = t.learn;
  return html(
    'section',
    { class: 'card' },
    html('h1', {}, more),
    html(
      'ul',
      { class: 'games' },
      row(places.tournaments, tournaments, about.tournaments),
      row(places.emptyBoard, analysis, about.analysis),
      row(places.studies, studies, about.studies),
      row(places.puzzles, puzzles, about.puzzles),
      row(places.leaderboard, t.ratings.leaderboard, about.leaderboard),
    ),
  );
};
