/** The first screen: a new game, the games that this browser took part in, and the lobby. */
import { readCatalogue } from '../api/reading';
import { html } from '../dom';
import type { Screen } from '../places';
import { t } from '../text/language';
import { lobby } from './lobby';
import { NewGameForm } from './new-game';
import { yourGames } from './your-games';

export const homeScreen: Screen = async (signal) => {
  const { element } = new NewGameForm(await readCatalogue(signal), signal);
  return html(
    'div',
    { class: 'columns' },
    html('section', { class: 'card' }, html('h1', {}, t.home.newGame), element),
    html('div', { class: 'stack' }, yourGames(signal), lobby(signal)),
  );
};
