/** The standings, with the tie-breaks and each entrant's rounds. */
import type { Entrant, Standing, TieBreak } from '../api/tournaments';
import { html, setText } from '../dom';
import { type Part, part, showParts } from '../parts';
import { isolate } from '../text/isolate';
import { t, wordFor } from '../text/language';
import { describePoints, isForfeit } from './describe';
import type { LiveTournament, Panel } from './live-tournament';
import { columnHead, entrantHead, scrollingTable } from './table';

const ROUNDS_ACROSS_A_SHEET = 13;

export function standingsPanel(live: LiveTournament): Panel {
  const { standings: words, views, tieBreaks: names, shortTieBreaks } = t.tournaments;
  const [title, legend] = [html('h2'), html('small')];
  const [head, rows] = [html('thead'), html('tbody')];
  const table = scrollingTable('standings', views.standings, head, rows);
  return {
    element: html('section', { class: 'card stack' }, title, table, legend),
    draw(): void {
      const { tieBreaks, round } = live.tournament;
      table.classList.toggle('long', round > ROUNDS_ACROSS_A_SHEET);
      setText(title, describeMoment(live));
      showParts(head, [part([tieBreaks, round], () => headRow(tieBreaks, round))]);
      showParts(rows, standingRows(live));
      const explained = tieBreaks.map((name) =>
        words.means(wordFor(shortTieBreaks, name), wordFor(names, name)),
      );
      setText(legend, [...explained, round > 0 ? words.legend : ''].join(t.sentenceGap));
    },
  };
}

function describeMoment({ tournament: { status, round }, openBoards }: LiveTournament): string {
  const { standings: words, views } = t.tournaments;
  if (status === 'open') return views.standings;
  if (status === 'finished') return words.final;
  return openBoards > 0 ? words.during(round) : words.after(round);
}

function headRow(tieBreaks: readonly TieBreak[], rounds: number): HTMLElement {
  const { standings: words, entrants, tieBreaks: names, shortTieBreaks } = t.tournaments;
  return html(
    'tr',
    {},
    columnHead(words.rank),
    columnHead(entrants.name, 'name'),
    columnHead(words.points),
    ...tieBreaks.map((name) =>
      columnHead(
        html('abbr', { title: wordFor(names, name) }, wordFor(shortTieBreaks, name)),
        'tie-break',
      ),
    ),
    columnHead(entrants.seed, 'seed'),
    ...Array.from({ length: rounds }, (_, index) => columnHead(words.round(index + 1))),
  );
}

function standingRows(live: LiveTournament): Part[] {
  const { tournament, standings } = live.state;
  const entrants = new Map<string | null, Entrant>(tournament.entrants.map((one) => [one.id, one]));
  return standings.map(({ rank, entrant: id, points, tieBreaks, rounds }) => {
    const { seed, withdrawn } = entrants.get(id) ?? {};
    const name = live.nameOf(id);
    const isOwn = id === live.own?.id;
    const values = tournament.tieBreaks.map((name) => `${tieBreaks[name] ?? ''}`);
    const cells = rounds.map((round) => describeRound(round, entrants.get(round.opponent)));
    return part([id, rank, name, seed, withdrawn, isOwn, points, values, cells], () =>
      html(
        'tr',
        { 'aria-current': isOwn && 'true' },
        html('td', {}, `${rank}`),
        entrantHead(html('bdi', {}, name), withdrawn),
        html('td', { class: 'points' }, describePoints(points)),
        ...values.map((value) => html('td', { class: 'tie-break' }, value)),
        html('td', { class: 'seed' }, `${seed ?? ''}`),
        ...cells.map(({ text, title }) => html('td', { title }, text)),
      ),
    );
  });
}

/** As in a cross table: the outcome, and the opponent's number. */
function describeRound(
  { result, points }: Standing['rounds'][number],
  opponent: Entrant | undefined,
): { text: string; title?: string } {
  const words = t.tournaments.standings;
  if (!opponent) return { text: points > 0 ? words.bye : '·' };
  const title = t.alerts.against(isolate(opponent.name));
  if (!result) return { text: `(${opponent.seed})`, title };
  const sign = points === 1 ? '+' : points === 0 ? '−' : '=';
  return { text: `${sign}${opponent.seed}${isForfeit(result) ? '*' : ''}`, title };
}
