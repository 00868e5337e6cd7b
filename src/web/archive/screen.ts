/** The server's finished games, this browser's imports, and the way in for record files. */
import { readCatalogue } from '../api/reading';
import { html } from '../dom';
import type { Screen } from '../places';
import { encodingCard } from './encoding-card';
import { finishedGames } from './finished-games';
import { importCard } from './import-card';
import { loadLog } from './import-log';
import { reportCard } from './import-report';
import { ownImportsCard } from './own-imports';

/** The lists are filled before the screen is shown, so that Back can scroll to its old place. */
export const archiveScreen: Screen = async (signal) => {
  const [catalogue] = await Promise.all([readCatalogue(signal), loadLog()]);
  const finished = await finishedGames(catalogue, signal);
  signal.throwIfAborted();
  return html(
    'div',
    { class: 'columns archive' },
    html('div', { class: 'stack' }, ownImportsCard(signal), finished),
    html(
      'div',
      { class: 'stack' },
      encodingCard(signal),
      reportCard(signal),
      importCard(catalogue, signal),
    ),
  );
};
