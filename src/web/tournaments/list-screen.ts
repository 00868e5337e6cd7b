/** The visitor's tournaments and the listed ones, and the form for another. */
import { readCatalogue } from '../api/reading';
import { session } from '../api/session';
import { forgetTournament, keptTournamentIds } from '../api/tournament-memory';
import { listTournaments, readTournament, type TournamentSummary } from '../api/tournaments';
import { html } from '../dom';
import { listCard, readKept, type ReadPage } from '../paged-list';
import { places, type Screen } from '../places';
import { describeDate } from '../text/describe';
import { t } from '../text/language';
import { describeFormat, describeStage } from './describe';
import { NewTournamentForm } from './new-tournament';

const rowOf = (tournament: TournamentSummary): HTMLElement =>
  html(
    'li',
    {},
    html(
      'a',
      { class: 'game-row', href: places.tournament(tournament.id) },
      html('span', { class: 'names' }, html('bdi', {}, tournament.name)),
      html('span', { class: `tag ${tournament.status}` }, describeStage(tournament)),
      html('small', {}, `${describeFormat(tournament)} · ${describeDate(tournament.createdAt)}`),
    ),
  );

export const tournamentsScreen: Screen = async (signal) => {
  const { lists, settings } = t.tournaments;
  const fromServer =
    (mine?: true): ReadPage =>
    (cursor) =>
      listTournaments({ mine, cursor }, signal).then(({ tournaments, nextCursor }) => ({
        rows: tournaments.map(rowOf),
        nextCursor,
      }));
  const ids = keptTournamentIds();
  const readRow = (id: string): Promise<HTMLElement> => readTournament(id, signal).then(rowOf);
  const [catalogue, ...cards] = await Promise.all([
    readCatalogue(signal),
    session && listCard(lists.mine, fromServer(true)),
    ids.length > 0 &&
      listCard(lists.kept, readKept(ids, readRow, 'tournament_not_found', forgetTournament)),
    listCard(lists.listed, fromServer()),
  ]);
  return html(
    'div',
    { class: 'columns' },
    html('h1', { class: 'unseen' }, t.learn.tournaments),
    html('div', { class: 'stack' }, ...cards),
    html(
      'section',
      { class: 'card' },
      html('h2', {}, settings.newTitle),
      new NewTournamentForm(catalogue, signal).element,
    ),
  );
};
