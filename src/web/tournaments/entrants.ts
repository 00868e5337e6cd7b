/** The entrants by seed. The arbiter also adds them here, and hands out their links. */
import type { Arbiter } from '../api/arbiter';
import { keptOf } from '../api/tournament-memory';
import type { Entrant } from '../api/tournaments';
import type { Catalogue } from '../api/types';
import { copyText } from '../copy';
import { button, html } from '../dom';
import { notify } from '../notices';
import { type Part, part, showParts } from '../parts';
import { places } from '../places';
import { isolate } from '../text/isolate';
import { t } from '../text/language';
import { stepButton } from './controls';
import { openEntrantDialog, replaceLink } from './entrant-dialog';
import { addressOf, isOnlyOnThisComputer } from './links';
import type { LiveTournament, Panel } from './live-tournament';
import { takesEntrants } from './own-entry';
import { PasteCard } from './paste-card';
import { columnHead, entrantHead, scrollingTable } from './table';

export function entrantsPanel(live: LiveTournament, { limits }: Catalogue): Panel {
  const { arbiter } = live;
  const { entrants: words, views } = t.tournaments;
  const paste = arbiter && new PasteCard(live, arbiter, limits.nameLength);
  const rows = html('tbody');
  const heads = html(
    'tr',
    {},
    columnHead(words.seed),
    columnHead(words.name, 'name'),
    columnHead(words.rating),
    arbiter && columnHead(html('span', { class: 'unseen' }, words.actions), 'no-print'),
  );
  const copyAll = stepButton(words.copyAll, () => copyAllLinks(live), { class: 'no-print' });
  const linksNote = html('small', { class: 'no-print' }, words.linksNote);
  if (isOnlyOnThisComputer()) linksNote.append(t.sentenceGap, html('strong', {}, words.onlyHere));
  const list = html(
    'section',
    { class: 'card stack' },
    html('div', { class: 'bar' }, html('h2', {}, views.entrants), copyAll),
    scrollingTable('entrants', views.entrants, html('thead', {}, heads), rows),
    linksNote,
  );
  return {
    element: html('div', { class: 'stack' }, paste?.element, list),
    draw(): void {
      const { tournament } = live;
      const links = linksOf(live);
      copyAll.hidden = linksNote.hidden = links.size === 0;
      list.hidden = paste !== null && tournament.entrants.length === 0;
      showParts(
        rows,
        tournament.entrants.map((entrant) => entrantRow(live, entrant, links.get(entrant.id))),
      );
      if (!paste) return;
      paste.element.hidden = !takesEntrants(tournament);
      paste.draw();
    },
  };
}

/** By entrant, as far as this browser has their tokens. */
function linksOf({ arbiter, tournament: { id, entrants } }: LiveTournament): Map<string, string> {
  const tokens = (arbiter && keptOf(id).entrantTokens) ?? {};
  return new Map(
    entrants.flatMap((entrant) => {
      const token = tokens[entrant.id];
      return token ? [[entrant.id, addressOf(id, { entrant: token })]] : [];
    }),
  );
}

/**
 * With a tab between name and link, the list also makes two columns of a spreadsheet. An apostrophe
 * keeps that from running a name as a formula.
 */
async function copyAllLinks(live: LiveTournament): Promise<void> {
  const cellOf = (id: string): string => live.nameOf(id).replace(/^[=+\-@"＝＋－＠]/, "'$&");
  const lines = [...linksOf(live)].map(([id, link]) => `${cellOf(id)}\t${link}`);
  await copyText(lines.join('\n'), t.tournaments.entrants.copiedAll(lines.length));
  await warnOfReplaced(live, [...linksOf(live).keys()]);
}

/** It comes after the copying, which a browser allows only straight after the press. */
async function warnOfReplaced(live: LiveTournament, entrants: readonly string[]): Promise<void> {
  const names: string[] = [];
  for (const id of entrants)
    if (await live.arbiter?.forgetIfReplaced(id)) names.push(isolate(live.nameOf(id)));
  if (names.length === 0) return;
  notify(...t.tournaments.entrants.replacedElsewhere(names.join(' · ')));
  live.onChange();
}

function entrantRow(live: LiveTournament, entrant: Entrant, link: string | undefined): Part {
  const { id, seed, account, rating, withdrawn } = entrant;
  const isOwn = id === live.own?.id;
  return part([entrant, isOwn, link], () => {
    const name = html('bdi', {}, entrant.name);
    return html(
      'tr',
      { 'aria-current': isOwn && 'true' },
      html('td', {}, `${seed}`),
      entrantHead(account ? html('a', { href: places.profile(account) }, name) : name, withdrawn),
      html('td', {}, `${rating ?? ''}`),
      live.arbiter && html('td', { class: 'no-print' }, actions(live, live.arbiter, entrant, link)),
    );
  });
}

function actions(
  live: LiveTournament,
  arbiter: Arbiter,
  entrant: Entrant,
  link: string | undefined,
): HTMLElement {
  const words = t.tournaments.entrants;
  const name = isolate(entrant.name);
  const named = (label: string, role: string): Record<string, string> => ({
    id: `${role}-${entrant.id}`,
    'aria-label': words.actionFor(label, name),
  });
  const copy = (text: string): Promise<void> =>
    copyText(text, words.copied(name)).then(() => warnOfReplaced(live, [entrant.id]));
  const linkButton = link
    ? button(words.copy, () => copy(link), named(words.copy, 'link'))
    : stepButton(
        words.newLink,
        () => replaceLink(live, arbiter, entrant),
        named(words.newLink, 'link'),
      );
  const edit = (): Promise<void> => openEntrantDialog(live, arbiter, entrant, link);
  return html(
    'div',
    { class: 'actions' },
    !entrant.account && linkButton,
    button(words.edit, edit, named(words.edit, 'edit')),
  );
}
