/** What else the arbiter can do with a board: a draw, forfeits, more time, or a record. */
import type { Arbiter } from '../api/arbiter';
import type { BoardResult, TournamentBoard } from '../api/tournaments';
import { type Seat, SEATS } from '../api/types';
import { html } from '../dom';
import { field, input, type Option, row, select } from '../fields';
import { notify } from '../notices';
import { isolate } from '../text/isolate';
import { t } from '../text/language';
import { StepDialog } from './controls';
import type { LiveTournament } from './live-tournament';
import { enterResult } from './results';

const USUAL_SECONDS = 60;
const MOST_SECONDS = 24 * 60 * 60;
/** A game's id, alone or in a link to it. */
const GAME_ID = /(?:^|\/)([\w-]{16})(?:\?[^#/]*)?$/;

export function openBoardDialog(
  live: LiveTournament,
  arbiter: Arbiter,
  round: number,
  board: TournamentBoard,
): Promise<void> {
  const { venue, game, round: latest } = live.tournament;
  const words = t.tournaments.results;
  const [first, second] = SEATS.map((seat) => isolate(live.nameOf(board[seat])));
  const dialog = new StepDialog(words.title(board.number, first, second));
  const choice = (result: BoardResult | null, label: string): HTMLElement =>
    dialog.button(label, () => enterResult(live, arbiter, round, board, { result }, label));

  function timeForm(gameId: string): HTMLElement {
    let seat: Seat = 'player1';
    const names = { player1: first, player2: second };
    const options = SEATS.map((seat): Option<Seat> => [seat, names[seat]]);
    const range = { type: 'number', min: 1, max: MOST_SECONDS, required: true };
    const seconds = input({ id: 'seconds', ...range, value: USUAL_SECONDS });
    async function add(): Promise<void> {
      const [player, amount] = [seat, seconds.valueAsNumber];
      await arbiter.addTime(gameId, player, 1000 * amount);
      notify(t.tournaments.game.timeAdded(names[player], amount));
    }
    const menu = select('time-for', options, seat, (chosen) => (seat = chosen));
    return dialog.form(
      add,
      row(field(words.timeFor, menu), field(words.seconds, seconds)),
      html('button', {}, words.addTime),
    );
  }

  function recordForm(): HTMLElement {
    const link = input({ id: 'record', value: board.gameId ?? '', autocomplete: 'off' }, (text) =>
      link.setCustomValidity(!text.trim() || GAME_ID.test(text.trim()) ? '' : words.notALink),
    );
    const attach = (): Promise<unknown> => {
      const gameId = GAME_ID.exec(link.value.trim())?.[1] ?? null;
      return live.change(() => arbiter.setResult(round, board.number, { gameId }));
    };
    return dialog.form(
      attach,
      field(words.record, link, words.recordNote),
      html('button', {}, words.attach),
    );
  }

  return dialog.show(
    live.signal,
    html(
      'div',
      { class: 'choices' },
      choice('1/2-1/2', t.result.draw),
      choice('+-', words.winsByForfeit(first)),
      choice('-+', words.winsByForfeit(second)),
      choice('--', t.result.bothForfeit),
      venue === 'board' && round === latest && board.result && choice(null, words.clear),
    ),
    venue === 'board'
      ? recordForm()
      : game.clock && !board.result && board.gameId && timeForm(board.gameId),
  );
}
