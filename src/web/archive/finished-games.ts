/** The server's list of finished games, with its search. */
import type { Catalogue, GameSummary } from '../api/types';
import { button, type Child, fill, html } from '../dom';
import { gameRow, isWorthListing } from '../game-row';
import { report } from '../notices';
import { t } from '../text/language';
import { keepForEntry } from '../view-state';
import { deletableRow } from './delete-import';
import { downloads } from './downloads';
import { showImportCard } from './import-card';
import { onImportChange, runningImport } from './import-queue';
import { findGames, isNarrowed, placeOf, type Search, searchInAddress } from './search';
import { searchForm } from './search-form';

export async function finishedGames(
  catalogue: Catalogue,
  signal: AbortSignal,
): Promise<HTMLElement> {
  let search = searchInAddress(catalogue);
  const pages = keepForEntry('pages', 1);
  const files = html('div', { class: 'downloads' });
  const list = html('ul', { class: 'games' });
  const nothing = html('p', { class: 'quiet', role: 'status' });
  const foot = html('div', { class: 'buttons' });
  let loading = new AbortController();

  const rowOf = (game: GameSummary): HTMLElement =>
    search.whose === 'imported' ? deletableRow(game, signal) : gameRow(game);

  /** Reads on from the cursor until `wanted` pages are shown. It cancels any earlier reading. */
  async function load(wanted: number, shown = 0, cursor?: string): Promise<void> {
    loading.abort();
    loading = new AbortController();
    const reading = AbortSignal.any([signal, loading.signal]);
    list.ariaBusy = 'true';
    const page = await findGames(search, cursor, reading)
      .catch((error: unknown) => {
        // The games of an earlier search must not pass for the answer to this one.
        if (!reading.aborted && !cursor) showFailure(wanted);
        throw error;
      })
      .finally(() => reading.aborted || (list.ariaBusy = null));
    reading.throwIfAborted();
    const next = page.nextCursor;
    if (!cursor) fill(list);
    list.append(...page.games.filter(isWorthListing).map(rowOf));
    pages.value = ++shown;
    const isEmpty = !next && !list.hasChildNodes();
    fill(files, ...(isEmpty ? [] : downloads(search, signal)));
    fill(nothing, ...(isEmpty ? explainEmpty(search) : []));
    fill(foot, next && button(t.archive.more, () => load(shown + 1, shown, next).catch(report)));
    if (next && shown < wanted) await load(wanted, shown, next);
  }

  function showFailure(wanted: number): void {
    for (const part of [files, list, nothing]) fill(part);
    fill(
      foot,
      button(t.tryAgain, () => load(wanted).catch(report)),
    );
  }

  function startSearch(changed: Search): void {
    search = changed;
    history.replaceState(history.state, '', placeOf(search));
    fill(foot);
    load(1).catch(report);
  }

  const reload = (): Promise<void> => load(pages.value).catch(report);
  onImportChange(() => runningImport() || void reload(), signal);
  await reload();
  return html(
    'section',
    { class: 'card stack', id: 'finished' },
    html(
      'div',
      { class: 'card-head' },
      html('h1', {}, t.archive.title),
      button(t.search.toImport, showImportCard, { id: 'to-import' }),
    ),
    searchForm(catalogue, search, startSearch, signal),
    files,
    list,
    nothing,
    foot,
  );
}

function explainEmpty(search: Search): Child[] {
  if (!isNarrowed(search))
    return [search.whose === 'imported' ? t.search.noImports : t.archive.none];
  const href = placeOf({ whose: search.whose });
  return [t.archive.noMatch, t.sentenceGap, html('a', { href }, t.search.clear)];
}
