/** Every game that this browser imported, since the server's list leaves out the unlisted ones. */
import { button, html, setText } from '../dom';
import { input } from '../fields';
import { playerNames } from '../game-row';
import { confirm, report } from '../notices';
import { places } from '../places';
import { t } from '../text/language';
import { keepForEntry } from '../view-state';
import { clearLog, type ImportedGame, loggedFiles } from './import-log';
import { closeReport, runningImport } from './import-queue';
import { drawWithImports, LongList } from './long-list';

interface OwnImport {
  readonly game: ImportedGame;
  readonly path: string;
}

export function ownImportsCard(signal: AbortSignal): HTMLElement {
  const wanted = keepForEntry('imports search', '');
  const list = new LongList('imports', drawRow);
  const noMatch = html('p', { class: 'quiet', role: 'status' });
  const label = t.archive.searchImports;
  const search = input(
    { id: 'imports', type: 'search', value: wanted.value, placeholder: label, 'aria-label': label },
    (text) => {
      wanted.value = text;
      list.shorten();
      draw();
    },
  );
  const forget = button(t.archive.forget, () => forgetImports(signal).catch(report));
  const card = html(
    'section',
    { class: 'card stack', id: 'own-imports' },
    html('div', { class: 'card-head' }, html('h2', {}, t.archive.ownImports), forget),
    search,
    list.element,
    noMatch,
  );

  function draw(): void {
    const imports = ownImports();
    const found = matching(imports, wanted.value);
    card.hidden = imports.length === 0;
    forget.disabled = runningImport() !== null;
    list.show(found);
    setText(noMatch, !card.hidden && found.length === 0 ? t.archive.noMatch : '');
  }
  drawWithImports(draw, signal);
  return card;
}

/** The latest file comes first, and a game that was imported twice appears once. */
function ownImports(): OwnImport[] {
  const byId = new Map<string, OwnImport>();
  for (const { imported, path } of loggedFiles().reverse())
    for (const game of imported) if (!byId.has(game.id)) byId.set(game.id, { game, path });
  return [...byId.values()];
}

const fold = (text: string): string => text.normalize('NFKC').toLowerCase();

function matching(imports: readonly OwnImport[], wanted: string): OwnImport[] {
  const words = fold(wanted).split(/\s+/);
  return imports.filter(({ game, path }) => {
    const text = fold([path, ...game.players.map(({ name }) => name)].join(' '));
    return words.every((word) => text.includes(word));
  });
}

function drawRow({ game: { id, index, players }, path }: OwnImport): HTMLElement {
  const place = t.archive.game(index + 1);
  const isNamed = players.length > 0;
  return html(
    'li',
    {},
    html(
      'a',
      { class: 'game-row', href: places.replay(id) },
      isNamed ? playerNames(players) : html('span', { class: 'names' }, place),
      html('small', {}, html('bdi', {}, path), isNamed && ` · ${place}`),
    ),
  );
}

async function forgetImports(signal: AbortSignal): Promise<void> {
  if (!(await confirm(t.archive.forgetQuestion, t.archive.forget, signal))) return;
  await clearLog();
  closeReport();
}
