/** A round's boards and results. The arbiter enters a result by pressing the winner's name. */
import type { Round, TournamentBoard } from '../api/tournaments';
import { type Seat, SEATS } from '../api/types';
import { button, type Child, html, setText } from '../dom';
import { report } from '../notices';
import { type Part, part, showParts } from '../parts';
import { places } from '../places';
import { isolate } from '../text/isolate';
import { t } from '../text/language';
import { openBoardDialog } from './board-dialog';
import { describePoints, describeScore, isForfeit, winnerOf } from './describe';
import type { LiveTournament, Panel } from './live-tournament';
import { takeBackButton } from './next-round';
import { enterResult, isSending } from './results';
import { roundBar } from './round-bar';
import { columnHead, scrollingTable } from './table';

export function pairingsPanel(live: LiveTournament): Panel {
  const { pairings: words, seats, views } = t.tournaments;
  const bar = html('div', { class: 'bar' });
  const rows = html('tbody');
  const [bye, legend] = [html('p'), html('small', {}, words.forfeitLegend)];
  // Above the table, its going would move the next board under the arbiter's finger.
  const takeBack = html('div', { class: 'buttons no-print' });
  const heads = [
    columnHead(words.board),
    columnHead(seats.player1, 'name'),
    columnHead(words.result),
    columnHead(seats.player2, 'name'),
    columnHead(html('span', { class: 'unseen' }, words.game), 'no-print'),
  ];
  const body = html(
    'div',
    { class: 'stack' },
    live.arbiter && html('small', { class: 'no-print' }, words.howTo),
    scrollingTable('pairings', views.pairings, html('thead', {}, html('tr', {}, ...heads)), rows),
    bye,
    legend,
    takeBack,
  );
  return {
    element: html('section', { class: 'card stack' }, bar, body),
    draw(): void {
      const { round } = live;
      showParts(bar, roundBar(live));
      body.hidden = !round;
      showParts(rows, round ? boardRows(live, round) : []);
      showParts(takeBack, [takeBackButton(live)]);
      setText(bye, round?.bye ? words.bye(isolate(live.nameOf(round.bye))) : '');
      legend.hidden = !round?.boards.some(({ result }) => result && isForfeit(result));
    },
  };
}

function boardRows(live: LiveTournament, { number: round, boards }: Round): Part[] {
  const pointsBefore = new Map(
    live.state.standings.map(({ entrant, rounds }) => [
      entrant,
      rounds.slice(0, round - 1).reduce((sum, { points }) => sum + points, 0),
    ]),
  );
  return boards.map((board) => {
    const names = SEATS.map((seat) => live.nameOf(board[seat]));
    const points = SEATS.map((seat) => pointsBefore.get(board[seat]) ?? 0);
    const isOwn = SEATS.some((seat) => board[seat] === live.own?.id);
    const isBusy = isSending(live, round, board);
    return part([round, board, names, points, isOwn, isBusy], () =>
      html(
        'tr',
        { 'aria-current': isOwn && 'true', 'aria-busy': isBusy && 'true' },
        html('th', { scope: 'row' }, `${board.number}`),
        playerCell(live, round, board, 'player1', points[0]),
        html('td', { class: 'score' }, score(live, round, board)),
        playerCell(live, round, board, 'player2', points[1]),
        html('td', { class: 'no-print' }, gameLink(live, board)),
      ),
    );
  });
}

function playerCell(
  live: LiveTournament,
  round: number,
  board: TournamentBoard,
  seat: Seat,
  points: number,
): HTMLElement {
  const { arbiter } = live;
  const name = live.nameOf(board[seat]);
  const hasWon = winnerOf(board.result) === seat;
  const label = html(
    'span',
    {},
    html('bdi', {}, name),
    round > 1 && html('small', {}, ` (${describePoints(points)})`),
  );
  const look = { class: hasWon ? 'name winner' : 'name' };
  if (!arbiter) return html('td', look, label);
  const outcome = t.tournaments.results.wins(isolate(name));
  const enter = (): Promise<unknown> =>
    enterResult(live, arbiter, round, board, { winner: board[seat] }, outcome).catch(report);
  const attributes = {
    id: `winner-${round}-${board.number}-${seat}`,
    'aria-label': outcome,
    'aria-pressed': `${hasWon}`,
  };
  return html('td', look, button(label, enter, attributes));
}

function score(live: LiveTournament, round: number, board: TournamentBoard): Child {
  const { arbiter } = live;
  const text = board.result && describeScore(board.result);
  if (!arbiter) return text;
  const name = t.tournaments.pairings.more(board.number);
  return button(
    text ?? html('span', { class: 'no-print' }, '···'),
    () => openBoardDialog(live, arbiter, round, board),
    { id: `score-${round}-${board.number}`, 'aria-label': text ? `${text}, ${name}` : name },
  );
}

function gameLink({ tournament }: LiveTournament, { gameId, result }: TournamentBoard): Child {
  if (!gameId) return null;
  const words = t.tournaments.pairings;
  return result || tournament.venue === 'board'
    ? html('a', { href: places.replay(gameId) }, words.game)
    : html('a', { href: places.game(gameId) }, words.watch);
}
