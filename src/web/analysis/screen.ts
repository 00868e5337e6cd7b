/** A board on which any move can be tried. All that it shows is in its address. */
import type { BoardSettings } from '../api/analysis';
import { readCatalogue, readGame } from '../api/reading';
import { isRefusal } from '../api/request';
import { type Catalogue, COLORS, type Game, type Rules, seatOf } from '../api/types';
import { button, fill, html, setText } from '../dom';
import { notify, report } from '../notices';
import { goTo, isGameId, places, presentQuery, redirect, type Screen } from '../places';
import { describeOutcome, nameInSentence } from '../text/describe';
import { t } from '../text/language';
import { writeAddress } from './address';
import { boardFields, describeBoard, usualSettings } from './board-fields';
import { Line } from './line';
import { fillMoveList, moveButton, moveList } from './move-list';
import { colorAfter, parseMoves, positionAfter, startsWith } from './position';
import { saveAsStudy } from './save-as-study';
import { Workbench } from './workbench';

const movesOf = (game?: Game): string[] => game?.moves.map(({ point }) => point) ?? [];

function linkTo(game: Game): HTMLElement {
  const players = COLORS.map((color) => nameInSentence(game, seatOf(game, color))).join(' – ');
  const href = game.result ? places.replay(game.id) : places.game(game.id);
  return html('a', { href, class: 'source' }, t.analysis.source(players));
}

export const analysisScreen: Screen = async (signal) => {
  const query = presentQuery();
  const settings: BoardSettings =
    query.size === 0
      ? usualSettings()
      : {
          rules: (query.get('rules') ?? 'freestyle') as Rules,
          size: Number(query.get('size') ?? 15),
        };
  const shown = Number(query.get('shown') ?? Infinity);
  const gameId = query.get('game') ?? '';
  const line = new Line(settings, signal);
  try {
    // The board is of use without the game, which may have been deleted.
    const [catalogue, game] = await Promise.all([
      readCatalogue(signal),
      isGameId(gameId) ? readGame(gameId, signal).catch((error) => void report(error)) : undefined,
    ]);
    const moves = query.has('moves') ? parseMoves(query.get('moves')) : movesOf(game);
    await line.load(moves, Number.isInteger(shown) ? shown : Infinity);
    signal.throwIfAborted();
    return new AnalysisView(line, game, catalogue, signal).element;
  } catch (error) {
    if (!isRefusal(error, 'invalid_request') || query.size === 0) throw error;
    const placeholder = redirect(places.emptyBoard);
    notify(...t.analysis.badLink);
    return placeholder;
  }
};

class AnalysisView {
  readonly element: HTMLElement;
  private readonly bench: Workbench;
  private readonly status = html('h1', { 'aria-live': 'polite' });
  private readonly list = moveList(t.analysis.moves);
  private readonly toGame = button(t.analysis.backToGame, () => this.returnToGame());

  constructor(
    private readonly line: Line,
    private readonly game: Game | undefined,
    catalogue: Catalogue,
    private readonly signal: AbortSignal,
  ) {
    const { settings } = line;
    const bench = (this.bench = new Workbench(
      settings.size,
      { name: 'analysis', isOnAtFirst: true },
      { play: (point) => this.play(point), step: (by) => this.goTo(line.shown + by) },
      signal,
    ));
    // The points of another size would be other places on the board, so only new rules keep the line.
    const reopen = (chosen: BoardSettings): void =>
      goTo(places.analysis({ ...chosen, moves: chosen.size === settings.size ? line.moves : [] }));
    const menus = html(
      'details',
      { class: 'board-menus' },
      html('summary', {}, describeBoard(settings)),
      boardFields(catalogue, settings, reopen),
    );
    this.element = bench.layOut(
      html('div', { class: 'spread heading' }, this.status, menus, game && linkTo(game)),
      this.list,
      this.toGame,
      ...bench.cards,
      html(
        'div',
        { class: 'buttons' },
        button(t.analysis.save, () => saveAsStudy(line, game, signal), { class: 'primary' }),
        button(t.play.pass, () => bench.play('pass')),
        button(t.analysis.clear, () => goTo(places.analysis({ ...settings, moves: [] }))),
      ),
    );
    this.draw();
    // The list can scroll to its move only once it is on the screen.
    requestAnimationFrame(() => this.drawList());
  }

  private goTo(shown: number): void {
    this.line.goTo(shown);
    this.draw();
  }

  private async play(point: string): Promise<void> {
    const { line } = this;
    const before = line.moves;
    try {
      await line.play(point);
    } catch (error) {
      if (!isRefusal(error, 'game_over')) throw error;
      return notify(t.analysis.over, t.analysis.stepBack);
    }
    this.draw(!startsWith(line.moves, before));
  }

  private returnToGame(): void {
    const { line } = this;
    const gameMoves = movesOf(this.game);
    const fork = line.moves.findIndex((move, index) => move !== gameMoves[index]);
    this.bench.inTurn(async () => {
      await line.load(gameMoves, fork);
      this.draw(true);
    });
  }

  /** When moves were dropped, the browser's Back brings them back. */
  private draw(hasDroppedMoves = false): void {
    const { line, signal } = this;
    const { settings, moves, shown } = line;
    if (signal.aborted) return;
    const place = places.analysis({ ...settings, moves, shown, gameId: this.game?.id });
    writeAddress(place, hasDroppedMoves);
    this.bench.show(positionAfter(settings, line.played));
    this.toGame.hidden = !this.game || startsWith(movesOf(this.game), moves);
    this.drawList();
    this.drawJudgement();
    if (!line.judgement) line.judge(line.played).then(() => this.drawJudgement(), report);
  }

  private drawList(): void {
    const { moves, shown } = this.line;
    if (moves.length === 0) return fill(this.list, html('small', {}, t.analysis.begin));
    const buttons = moves.map((point, index) =>
      moveButton(
        { number: index + 1, color: colorAfter(index), point, isCurrent: index + 1 === shown },
        () => this.bench.inTurn(() => this.goTo(index + 1)),
      ),
    );
    fillMoveList(this.list, ...buttons);
  }

  private drawJudgement(): void {
    const { result, forbidden } = this.line.judgement ?? {};
    this.bench.mark({ forbidden: forbidden ?? [], winningLine: result?.line });
    const toMove = t.colors[colorAfter(this.line.shown)];
    setText(this.status, result ? describeOutcome(result) : t.analysis.toMove(toMove));
  }
}
