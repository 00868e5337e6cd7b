/** Leads to the analysis board, the studies and the puzzles, where the header has no room for them. */
import { html } from './dom';
import { places, type Screen } from './places';
import { t } from './text/language';

const row = (href: string, name: keyof typeof t.learn.about): HTMLElement =>
  html(
    'li',
    {},
    html(
      'a',
      { class: 'game-row', href },
      html('strong', {}, t.learn[name]),
      html('small', {}, t.learn.about[name]),
    ),
  );

export const learnScreen: Screen = () =>
  html(
    'section',
    { class: 'card' },
    html('h1', {}, t.learn.title),
    html(
      'ul',
      { class: 'games' },
      row(places.emptyBoard, 'analysis'),
      row(places.studies, 'studies'),
      row(places.puzzles, 'puzzles'),
    ),
  );
