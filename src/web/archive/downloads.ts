/** All the games that a search finds, as one file. */
import { readOwnGamesFile } from '../api/accounts';
import { API_ADDRESS } from '../api/address';
import { button, type Child, html } from '../dom';
import { report } from '../notices';
import { withQuery } from '../places';
import { saveFile } from '../save-file';
import { t } from '../text/language';
import { filtersOf, type Search } from './search';

const ENDINGS = { json: 'jsonl', sgf: 'sgf', rif: 'rif' };
type Format = keyof typeof ENDINGS;

export function downloads(search: Search, signal: AbortSignal): Child[] {
  const control = search.whose ? ownGamesButton : listedGamesLink;
  const formats = Object.keys(ENDINGS) as Format[];
  return [t.search.download, ...formats.map((format) => control(search, format, signal))];
}

/** With a plain link, the browser saves a file of any size as it arrives. */
function listedGamesLink(search: Search, format: Format): HTMLElement {
  const href = withQuery(`${API_ADDRESS}/games/export`, { ...filtersOf(search), format });
  return html('a', { class: 'button', href }, format.toUpperCase());
}

/** A link cannot carry the account's token, so the page fetches this file itself. */
function ownGamesButton(search: Search, format: Format, signal: AbortSignal): HTMLElement {
  async function download(): Promise<void> {
    const query = { ...filtersOf(search), imported: search.whose === 'imported', format };
    saveFile(await readOwnGamesFile(query, signal), `gomoku-games.${ENDINGS[format]}`);
  }
  const control = button(format.toUpperCase(), async () => {
    if (control.ariaBusy) return;
    control.ariaBusy = 'true';
    await download().catch(report);
    control.ariaBusy = null;
  });
  return control;
}
