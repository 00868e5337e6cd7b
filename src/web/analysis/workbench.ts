/** A board that takes moves, with the engine and the explorer. The analysis board and a study share it. */
import { Board } from '../board/board';
import type { Scene } from '../board/scene';
import { type Child, html } from '../dom';
import { clearNotices, report } from '../notices';
import { stepper } from '../review/stepper';
import { EngineCard } from './engine-card';
import { ExplorerCard } from './explorer-card';
import type { Position } from './position';
import type { SuggestionBoard } from './suggestion';
import type { SwitchSetting } from './switched-card';

/** What a screen does with the visitor's presses. */
export interface BoardActions {
  play(point: string): Promise<void> | void;
  step(by: number): Promise<void> | void;
  /** True if the point was used for something other than a move. */
  takesPoint?(point: string): boolean;
  onEscape?(): void;
}

type Marks = Pick<Scene, 'forbidden' | 'winningLine' | 'labels' | 'nextMoves'>;

export class Workbench implements SuggestionBoard {
  readonly cards: readonly HTMLElement[];
  private readonly board: Board;
  private readonly engine: EngineCard;
  private readonly explorer: ExplorerCard;
  private position: Position | null = null;
  private marks: Marks = {};
  private advice?: string;
  private previewed: string | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  private failures = 0;

  constructor(
    size: number,
    setting: SwitchSetting,
    private readonly actions: BoardActions,
    private readonly signal: AbortSignal,
  ) {
    this.board = new Board(size, (point) => actions.takesPoint?.(point) || this.play(point));
    // After a click the arrow keys should step through the line, and not aim on the board.
    this.board.element.addEventListener('mousedown', (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    const advise = (point?: string): void => {
      this.advice = point;
      this.draw();
    };
    this.engine = new EngineCard(setting, this, advise, signal);
    this.explorer = new ExplorerCard(setting, this, signal);
    this.cards = [this.engine.element, this.explorer.element];
  }

  layOut(heading: HTMLElement, ...panel: Child[]): HTMLElement {
    const { actions } = this;
    const steps = stepper(
      (by) => this.inTurn(() => actions.step(by)),
      () => actions.onEscape?.(),
      this.signal,
    );
    return html(
      'div',
      { class: 'table workbench' },
      heading,
      this.board.element,
      html('div', { class: 'panel' }, steps, ...panel),
    );
  }

  /**
   * Quick presses wait for each other, so that each acts on the position that the last one left.
   * When one fails, those that wait are dropped: the next stone would get the wrong colour.
   */
  inTurn(task: () => unknown): void {
    const { failures } = this;
    this.queue = this.queue
      .then(async () => {
        if (!this.signal.aborted && failures === this.failures) await task();
      })
      .catch((error: unknown) => {
        this.failures++;
        report(error);
      });
  }

  play(point: string): void {
    clearNotices();
    this.inTurn(async () => {
      this.preview(point);
      try {
        await this.actions.play(point);
      } finally {
        this.preview(null);
      }
    });
  }

  preview(point: string | null): void {
    this.previewed = point === 'pass' ? null : point;
    this.draw();
  }

  show(position: Position): void {
    if (JSON.stringify(position) === JSON.stringify(this.position)) return;
    this.position = position;
    this.marks = {};
    this.previewed = null;
    this.engine.show(position);
    this.explorer.show(position);
  }

  mark(marks: Marks): void {
    this.marks = marks;
    this.draw();
  }

  private draw(): void {
    const { position, previewed, advice } = this;
    if (!position) return;
    const { stones, toMove } = position;
    const last = stones.at(-1);
    this.board.show({
      ...this.marks,
      stones,
      advice,
      // The stones that a study starts with have no number, and none of them was played last.
      lastMove: last?.label && last.point,
      ghosts: previewed ? [{ point: previewed, color: toMove }] : [],
      colorToPlace: toMove,
    });
  }
}
