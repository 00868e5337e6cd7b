/** Pairs a Swiss round with absentees, or with boards that the arbiter fixes. */
import type { Arbiter } from '../api/arbiter';
import { type Seat, SEATS } from '../api/types';
import { button, fill, html } from '../dom';
import { checkbox, field, type Option, row, select } from '../fields';
import { notify } from '../notices';
import { isolate } from '../text/isolate';
import { t } from '../text/language';
import { StepDialog } from './controls';
import type { LiveTournament } from './live-tournament';

interface Request {
  readonly number: number;
  /** Why the dialog has opened unasked. */
  readonly reason?: string;
  readonly onPairing: (round: number) => void;
}

type FixedBoard = Record<Seat, string>;

export function pairByHand(
  live: LiveTournament,
  arbiter: Arbiter,
  { number, reason, onPairing }: Request,
): Promise<void> {
  const words = t.tournaments.pairing;
  const entrants = live.tournament.entrants
    .filter(({ withdrawn }) => !withdrawn)
    .map(({ id }): Option<string> => [id, isolate(live.nameOf(id))]);
  const absent = new Set<string>();
  const boards: FixedBoard[] = [];
  const boardFields = html('div', { class: 'stack' });

  function addBoard(): void {
    boards.push({ player1: '', player2: '' });
    fill(boardFields, ...boards.map((board, index) => fixedBoardFields(board, index, entrants)));
  }

  async function pair(): Promise<void> {
    const pairings = boards
      .map(({ player1, player2 }) => [player1, player2])
      .filter((seats) => seats.some(Boolean));
    onPairing(number);
    if (!(await live.change(() => arbiter.pair({ number, absent: [...absent], pairings }))))
      notify(...words.pairedAlready(number));
  }

  const absentees = entrants.map(([id, name]) =>
    checkbox(`absent-${id}`, name, false, (isOn) => (isOn ? absent.add(id) : absent.delete(id))),
  );
  const dialog = new StepDialog(t.tournaments.round(number));
  return dialog.show(
    live.signal,
    reason && html('div', { class: 'wrong' }, reason),
    dialog.form(
      pair,
      html(
        'fieldset',
        { class: 'field' },
        html('legend', {}, words.absent),
        html('div', { class: 'absentees' }, ...absentees),
      ),
      boardFields,
      button(words.fixBoard, addBoard),
      html('small', {}, words.fixNote),
      html('button', { class: 'primary' }, words.pair(number)),
    ),
  );
}

function fixedBoardFields(
  board: FixedBoard,
  index: number,
  entrants: readonly Option<string>[],
): HTMLElement {
  const options = [['', '—'] as const, ...entrants];
  const menus = SEATS.map((seat) =>
    field(
      t.tournaments.seats[seat],
      select(`fixed-${index}-${seat}`, options, board[seat], (id) => (board[seat] = id)),
    ),
  );
  const legend = html('legend', {}, t.tournaments.pairing.fixedBoard(index + 1));
  return html('fieldset', { class: 'field' }, legend, row(...menus));
}
