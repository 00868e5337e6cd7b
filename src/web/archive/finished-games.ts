/** The server's list of finished games, with its search. */
import { listGames } from '../api/reading';
import type { Catalogue, Rules } from '../api/types';
import { button, fill, html } from '../dom';
import { form, input, select } from '../fields';
import { gameRow, isWorthListing } from '../game-row';
import { report } from '../notices';
import { t, wordFor } from '../text/language';
import { keepForEntry } from '../view-state';
import { onImportChange, runningImport } from './import-queue';

interface Search {
  readonly player?: string;
  readonly rules?: Rules;
}

export async function finishedGames(
  catalogue: Catalogue,
  signal: AbortSignal,
): Promise<HTMLElement> {
  const search = keepForEntry<Search>('search', {});
  const pages = keepForEntry('pages', 1);
  const list = html('ul', { class: 'games' });
  const foot = html('div', { class: 'buttons' });
  let loading = new AbortController();

  /** Reads on from the cursor until `wanted` pages are shown. It cancels any earlier reading. */
  async function load(wanted: number, shown = 0, cursor?: string): Promise<void> {
    loading.abort();
    loading = new AbortController();
    const filters = { ...search.value, status: 'finished', cursor } as const;
    const page = await listGames(filters, AbortSignal.any([signal, loading.signal]));
    const next = page.nextCursor;
    if (!cursor) fill(list);
    list.append(...page.games.filter(isWorthListing).map((game) => gameRow(game)));
    pages.value = ++shown;
    if (!next) {
      const nothing = filters.player || filters.rules ? t.archive.noMatch : t.archive.none;
      return fill(foot, !list.hasChildNodes() && html('p', { class: 'quiet' }, nothing));
    }
    fill(
      foot,
      button(t.archive.more, () => load(shown + 1, shown, next).catch(report)),
    );
    if (shown < wanted) await load(wanted, shown, next);
  }

  let rules = search.value.rules;
  const player = input({
    id: 'player',
    type: 'search',
    value: search.value.player ?? '',
    placeholder: t.archive.player,
    'aria-label': t.archive.player,
  });
  function startSearch(): Promise<void> {
    search.value = { rules, player: player.value.trim() || undefined };
    fill(foot);
    return load(1).catch(report);
  }
  const options = catalogue.rules.map(({ name }) => [name, wordFor(t.rules, name)] as const);
  const ruleMenu = select(
    'rules',
    [['', t.archive.anyRules], ...options],
    rules ?? '',
    (chosen) => {
      rules = chosen || undefined;
      void startSearch();
    },
  );
  ruleMenu.ariaLabel = t.home.rules;

  const reload = (): Promise<void> => load(pages.value).catch(report);
  onImportChange(() => runningImport() || void reload(), signal);
  await reload();
  return html(
    'section',
    { class: 'card stack', id: 'finished' },
    html('h1', {}, t.archive.title),
    form(
      startSearch,
      html('div', { class: 'search' }, player, ruleMenu, html('button', {}, t.archive.search)),
    ),
    list,
    foot,
  );
}
