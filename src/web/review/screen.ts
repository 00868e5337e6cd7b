/** A finished game, move by move, with the engine's review once it is asked for. */
import { readPuzzlesOf } from '../api/puzzles';
import { readCatalogue, readForbidden, readGame, readReview } from '../api/reading';
import { COLORS, type Forbidden, type Game, type Review, seatOf } from '../api/types';
import { Board } from '../board/board';
import { button, fill, html } from '../dom';
import { report } from '../notices';
import { places, presentQuery, type Screen } from '../places';
import { playerCard } from '../player-card';
import { ratingChanges } from '../ratings/changes';
import { namesWithoutColors } from '../text/describe';
import { t } from '../text/language';
import { escortEntrant } from '../tournaments/escort';
import { overruledLine } from '../tournaments/overruled';
import { keepForEntry } from '../view-state';
import { about, pairing } from './about';
import { Chart } from './chart';
import { isMistake, mistakeList, verdict } from './findings';
import { onwardLinks, puzzleLink } from './links';
import { Replay } from './replay';
import { stepper } from './stepper';

async function openView(signal: AbortSignal, id: string): Promise<ReviewView> {
  const [game, { rules }] = await Promise.all([readGame(id, signal), readCatalogue(signal)]);
  signal.throwIfAborted();
  if (game.tournament) escortEntrant(game.tournament, signal);
  const hasForbidden = rules.some((each) => each.name === game.rules && each.hasForbiddenPoints);
  return new ReviewView(game, hasForbidden, signal);
}

/** Browsing starts no review, since each takes seconds of the server's time. */
export const replayScreen: Screen = async (signal, id) => (await openView(signal, id)).element;

export const reviewScreen: Screen = async (signal, id) => {
  const view = await openView(signal, id);
  void view.startReview();
  return view.element;
};

/** A link can name the move to start at, as a puzzle's does. */
function moveInAddress(): number | null {
  const move = presentQuery().get('move') ?? '';
  return /^\d+$/.test(move) ? Number(move) : null;
}

class ReviewView {
  readonly element: HTMLElement;
  private readonly replay: Replay;
  private readonly board: Board;
  private readonly players = html('div', { class: 'players' });
  private readonly verdict = html('div', { class: 'status verdict', role: 'status' });
  private readonly findings = html('div', { class: 'stack' });
  private readonly mistakes = html('ul', { class: 'mistakes', 'aria-label': t.review.mistakes });
  private readonly puzzles = html('div', { class: 'buttons', id: 'game-puzzles' });
  private readonly links = html('div', { class: 'stack onward' });
  /** By move number, as far as they have been asked for. */
  private readonly forbidden = new Map<number, Forbidden[]>();
  /** The move that the visitor went to, or null while they have not stepped. */
  private readonly viewed = keepForEntry('move', moveInAddress());
  private review: Review | null = null;
  private chart: Chart | null = null;

  constructor(
    private readonly game: Game,
    private readonly hasForbiddenPoints: boolean,
    private readonly signal: AbortSignal,
  ) {
    this.replay = new Replay(game, signal, () => {
      this.viewed.value = this.replay.number;
      this.draw();
    });
    this.replay.number = Math.min(this.viewed.value ?? Infinity, game.moves.length);
    this.board = new Board(game.size);
    this.element = html(
      'div',
      { class: 'table' },
      this.players,
      this.board.element,
      html(
        'div',
        { class: 'panel' },
        stepper(
          (by) => this.replay.step(by),
          () => this.replay.leaveLine(),
          signal,
        ),
        html('section', { class: 'card' }, this.verdict),
        overruledLine(game, signal),
        this.findings,
        this.puzzles,
        this.links,
        ratingChanges(game, signal),
        about(game),
      ),
    );
    this.offerReview();
    this.draw();
  }

  async startReview(): Promise<void> {
    const { game, replay, signal } = this;
    history.replaceState(history.state, '', places.review(game.id, moveInAddress() ?? undefined));
    const bar = html('progress', { value: 0 });
    fill(this.findings, html('label', { class: 'card field' }, t.review.working, bar));
    const review = await readReview(game.id, (share) => (bar.value = share), signal).catch(report);
    if (!review) return this.offerReview();

    this.review = review;
    this.chart = new Chart(review.moves, (number) => replay.goTo(number));
    fill(this.findings, this.chart.element, this.mistakes);
    // A visitor who has not started stepping is taken to where the game was decided.
    replay.goTo(this.viewed.value ?? review.turningPoint ?? replay.number);
    const puzzles = await readPuzzlesOf(game.id, signal).catch(report);
    if (puzzles) fill(this.puzzles, ...puzzles.map(puzzleLink));
  }

  private offerReview(): void {
    fill(
      this.findings,
      button(t.review.ask, () => this.startReview(), { class: 'primary large' }),
    );
  }

  private draw(): void {
    const { game, replay, review } = this;
    const reviewed = review?.moves.find(({ number }) => number === replay.number);
    const advice = reviewed && isMistake(reviewed) ? reviewed.best : undefined;
    // White's better point may be forbidden to Black, and a cross on it would read as "not here".
    const forbidden = this.forbiddenAfter(replay.number).filter(({ point }) => point !== advice);
    this.board.show({ ...replay.scene, ...(replay.branch ? {} : { advice, forbidden }) });
    this.board.element.classList.toggle('off-the-game', replay.branch !== null);
    fill(this.links, ...onwardLinks(game, replay, review !== null));
    this.chart?.pointAt(replay.number);
    fill(this.verdict, ...verdict(game, replay, reviewed));
    if (review) this.drawMistakes(review);
    this.drawPlayers();
  }

  private drawPlayers(): void {
    const { game, review } = this;
    const isNamedByColor = namesWithoutColors(game).length > 0;
    const cards = COLORS.map((color) => {
      const accuracy = review && t.review.accuracy(Math.round(review.accuracy[color]));
      const note = accuracy ?? (isNamedByColor ? '' : t.colors[color]);
      return playerCard(game, seatOf(game, color), note);
    });
    fill(this.players, pairing(game), ...cards);
  }

  private drawMistakes(review: Review): void {
    const list = this.mistakes;
    fill(list, ...mistakeList(review, this.replay));
    // `scrollIntoView` would also scroll the page, and take the board off a phone's screen.
    const row = list.querySelector<HTMLElement>('[aria-current]');
    if (!row) return;
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.max(lowest, Math.min(row.offsetTop, list.scrollTop));
  }

  /** Empty until the server has answered; the stones do not wait for that. */
  private forbiddenAfter(number: number): Forbidden[] {
    if (this.hasForbiddenPoints && !this.forbidden.has(number)) {
      this.forbidden.set(number, []);
      readForbidden(this.game.id, number, this.signal).then(
        (points) => {
          this.forbidden.set(number, points);
          if (points.length > 0 && this.replay.number === number) this.draw();
        },
        (error: unknown) => {
          // Coming back to this move asks again.
          this.forbidden.delete(number);
          report(error);
        },
      );
    }
    return this.forbidden.get(number) ?? [];
  }
}
