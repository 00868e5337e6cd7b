/** The first screen: a new game, the lobby, and the games that this browser took part in. */
import { recentGames } from '../api/memory';
import { listGames, readCatalogue, readGame } from '../api/reading';
import { fill, html } from '../dom';
import { gameRow, hasSubstance } from '../game-row';
import type { Screen } from '../places';
import { t } from '../text/language';
import { repeat } from '../timers';
import { NewGameForm } from './new-game';

const LOBBY_POLL_MS = 4000;

export const homeScreen: Screen = async (signal) => {
  const { element } = new NewGameForm(await readCatalogue(signal), signal);
  return html(
    'div',
    { class: 'columns' },
    html('section', { class: 'card' }, html('h1', {}, t.home.newGame), element),
    html('div', { class: 'stack' }, lobby(signal), ownGames(signal)),
  );
};

function lobby(signal: AbortSignal): HTMLElement {
  const list = html('ul', { class: 'games' });
  let shown: string | undefined;
  async function refresh(): Promise<void> {
    // After a failure the old list stands until the next try.
    const page = await listGames({ status: 'waiting' }, signal).catch(() => null);
    const ids = page?.games.map(({ id }) => id).join();
    if (!page || ids === shown) return;
    shown = ids;
    fill(
      list,
      ...page.games.map((game) => gameRow(game)),
      !ids && html('li', { class: 'quiet' }, t.home.emptyLobby),
    );
  }
  void refresh();
  repeat(LOBBY_POLL_MS, signal, () => document.hidden || void refresh());
  return html('section', { class: 'card', id: 'lobby' }, html('h2', {}, t.home.lobby), list);
}

function ownGames(signal: AbortSignal): HTMLElement {
  const section = html('section', { class: 'card', hidden: true });
  const reads = recentGames().map((id) => readGame(id, signal).catch(() => null));
  void Promise.all(reads).then((games) => {
    const rows = games
      .filter((game) => game !== null)
      .filter(hasSubstance)
      .map((game) => gameRow(game));
    fill(section, html('h2', {}, t.home.yourGames), html('ul', { class: 'games' }, ...rows));
    section.hidden = rows.length === 0;
  });
  return section;
}
