/** One game among the boards of a round, with its players, clocks and result. It leads to the game. */
import type { TournamentBoard } from '../api/tournaments';
import { type Game, SEATS } from '../api/types';
import { Board } from '../board/board';
import { html, setText } from '../dom';
import { places } from '../places';
import { showTime } from '../play/clocks';
import { t } from '../text/language';
import { describeScore } from './describe';
import type { LiveTournament } from './live-tournament';

export class SmallBoard {
  readonly element: HTMLElement;
  /** Whether the stream has nothing more to say of it. */
  isOver = false;
  private game: Game | null = null;
  private readonly picture: Board;
  private readonly number = html('span');
  private readonly score = html('strong');
  private readonly players = SEATS.map((seat) => {
    const [name, clock] = [html('bdi'), html('span', { class: 'clock' })];
    return { seat, name, clock, line: html('div', { class: 'with-stone' }, name, clock) };
  });

  constructor(
    private readonly live: LiveTournament,
    gameId: string,
  ) {
    this.picture = new Board(live.tournament.game.size);
    // A screen reader would otherwise call out every move of every board.
    this.picture.element.ariaHidden = 'true';
    const link = html(
      'a',
      { href: places.game(gameId) },
      html('small', { class: 'bar' }, this.number, this.score),
      this.picture.element,
      ...this.players.map(({ line }) => line),
    );
    this.element = html('li', {}, link);
  }

  /** The result is the board's and not the game's, since the arbiter may have corrected it. */
  showBoard(board: TournamentBoard): void {
    setText(this.number, t.tournaments.boards.number(board.number));
    setText(this.score, board.result ? describeScore(board.result) : '');
    for (const { seat, name } of this.players) setText(name, this.live.nameOf(board[seat]));
  }

  /** Null for a game that has been deleted. */
  showGame(game: Game | null): void {
    this.game = game;
    this.isOver = game?.result !== null;
    if (!game) return;
    const { moves, result, players, turn } = game;
    this.picture.show({ stones: moves, lastMove: moves.at(-1)?.point, winningLine: result?.line });
    for (const { seat, line } of this.players)
      line.className = `with-stone ${players[seat].color}${turn?.player === seat ? ' lit' : ''}`;
    this.tick();
  }

  tick(): void {
    if (!this.game) return;
    for (const { seat, clock } of this.players) showTime(clock, this.game, seat);
  }
}
