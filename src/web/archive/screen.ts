/** The server's finished games, and the way in for record files. */
import { type Filters, listGames, readCatalogue } from '../api/reading';
import type { Catalogue, Rules } from '../api/types';
import { button, fill, html } from '../dom';
import { form, input, select } from '../fields';
import { gameRow, hasSubstance } from '../game-row';
import { report } from '../notices';
import type { Screen } from '../places';
import { t, wordFor } from '../text/language';
import { importCard } from './importer';

export const archiveScreen: Screen = async (signal) => {
  const catalogue = await readCatalogue(signal);
  return html(
    'div',
    { class: 'columns archive' },
    finishedGames(catalogue, signal),
    importCard(catalogue, signal),
  );
};

function finishedGames(catalogue: Catalogue, signal: AbortSignal): HTMLElement {
  const list = html('ul', { class: 'games' });
  const foot = html('div', { class: 'buttons' });
  let rules: Rules | '' = '';
  let latest: Filters;

  async function addPage(filters: Filters): Promise<void> {
    latest = filters;
    const { games, nextCursor } = await listGames(filters, signal);
    if (latest !== filters) return;
    if (!filters.cursor) fill(list);
    list.append(...games.filter(hasSubstance).map((game) => gameRow(game)));
    fill(
      foot,
      nextCursor
        ? button(t.archive.more, () => addPage({ ...filters, cursor: nextCursor }).catch(report))
        : !list.hasChildNodes() && html('p', { class: 'quiet' }, t.archive.none),
    );
  }

  const player = input({
    id: 'player',
    type: 'search',
    placeholder: t.archive.player,
    'aria-label': t.archive.player,
  });
  const search = (): Promise<void> =>
    addPage({
      status: 'finished',
      rules: rules || undefined,
      player: player.value.trim() || undefined,
    }).catch(report);
  const options = catalogue.rules.map(({ name }) => [name, wordFor(t.rules, name)] as const);
  const ruleMenu = select<Rules | ''>(
    'rules',
    [['', t.archive.anyRules], ...options],
    rules,
    (chosen) => {
      rules = chosen;
      void search();
    },
  );
  ruleMenu.ariaLabel = t.home.rules;
  void search();
  return html(
    'section',
    { class: 'card stack' },
    html('h1', {}, t.archive.title),
    form(
      search,
      html('div', { class: 'search' }, player, ruleMenu, html('button', {}, t.archive.search)),
    ),
    list,
    foot,
  );
}
