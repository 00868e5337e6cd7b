/** The first screen: a new game, the visitor's own games, and the lobby. */
import { readAccount } from '../api/ratings';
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

export const challengeScreen: Screen = async (signal, name) => {
  const [catalogue, { username }] = await Promise.all([
    readCatalogue(signal),
    readAccount(name, signal),
  ]);
  return html(
    'section',
    { class: 'card narrow' },
    html('h1', {}, t.home.challengeTitle(username)),
    new NewGameForm(catalogue, signal, username).element,
  );
};
