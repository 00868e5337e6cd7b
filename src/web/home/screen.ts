/** The first screen: a new game, the visitor's own games, and the lobby. */
import { readAccount } from '../api/ratings';
import { readCatalogue } from '../api/reading';
import { session } from '../api/session';
import { html } from '../dom';
import { places, redirect, type Screen } from '../places';
import { isolate } from '../text/isolate';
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
  // A visitor who was signed out may have pressed Challenge on their own profile.
  if (username === session?.username) return redirect(places.profile(username));
  return html(
    'section',
    { class: 'card narrow' },
    html('h1', {}, t.home.challengeTitle(isolate(username))),
    new NewGameForm(catalogue, signal, username).element,
  );
};
