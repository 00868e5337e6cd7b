/** All the games of a round at once, live. */
import type { TournamentBoard } from '../api/tournaments';
import type { GamesStreamMessage } from '../api/types';
import { html } from '../dom';
import { type Option, select } from '../fields';
import { follow, type Follower, refollow } from '../live/follow';
import { part, showParts } from '../parts';
import { t } from '../text/language';
import { repeat } from '../timers';
import type { LiveTournament, Panel } from './live-tournament';
import { roundBar } from './round-bar';
import { SmallBoard } from './small-board';

/** The browser's one stream takes 100 games, and the visitor's own and other tabs' need room in it. */
const BOARDS_A_PAGE = 48;
const TICK_MS = 200;

export class BoardsPanel implements Panel, Follower {
  private readonly bar = html('div', { class: 'bar' });
  private readonly grid = html('ul', { class: 'small-boards' });
  readonly element = html('section', { class: 'card stack' }, this.bar, this.grid);
  /** By the id of the game. */
  private shown = new Map<string, SmallBoard>();
  private page = 0;

  constructor(private readonly live: LiveTournament) {
    follow(this, live.signal);
    repeat(TICK_MS, live.signal, () => this.shown.forEach((board) => board.tick()));
  }

  draw(): void {
    const { live } = this;
    const boards = live.round?.boards ?? [];
    if (this.page * BOARDS_A_PAGE >= boards.length) this.page = 0;
    const start = this.page * BOARDS_A_PAGE;
    showParts(this.bar, [
      ...roundBar(live),
      boards.length > BOARDS_A_PAGE &&
        part({ page: this.page, of: boards.length }, () => this.pageMenu(boards.length)),
    ]);
    this.show(boards.slice(start, start + BOARDS_A_PAGE));
  }

  /** Follows no games until it is drawn again. */
  rest(): void {
    this.show([]);
  }

  gameIds(): string[] {
    return [...this.shown].filter(([, board]) => !board.isOver).map(([id]) => id);
  }

  onGame({ game }: GamesStreamMessage): void {
    this.shown.get(game.id)?.showGame(game);
  }

  onDeleted(id: string): void {
    this.shown.get(id)?.showGame(null);
  }

  onConnection(isConnected: boolean): void {
    this.grid.classList.toggle('uncertain', !isConnected);
  }

  private show(boards: readonly TournamentBoard[]): void {
    const before = this.shown;
    this.shown = new Map();
    for (const board of boards) {
      if (!board.gameId) continue;
      const small = before.get(board.gameId) ?? new SmallBoard(this.live, board.gameId);
      small.showBoard(board);
      this.shown.set(board.gameId, small);
    }
    showParts(
      this.grid,
      [...this.shown].map(([id, { element }]) => part(id, () => element)),
    );
    // The stream may have told of a game before it was shown here. A new connection tells again.
    const hasNew = [...this.shown.keys()].some((id) => !before.has(id));
    if (hasNew || this.shown.size !== before.size) refollow({ reconnect: hasNew });
  }

  private pageMenu(count: number): HTMLElement {
    const words = t.tournaments.boards;
    const pages = Array.from({ length: Math.ceil(count / BOARDS_A_PAGE) }, (_, page) => {
      const start = page * BOARDS_A_PAGE;
      const label = words.range(start + 1, Math.min(start + BOARDS_A_PAGE, count));
      return [`${page}`, label] satisfies Option<string>;
    });
    const menu = select('boards-page', pages, `${this.page}`, (page) => {
      this.page = Number(page);
      this.draw();
    });
    menu.ariaLabel = words.pageMenu;
    return menu;
  }
}
