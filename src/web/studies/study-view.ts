/** A study on the board. An author's moves join it, and a reader's are only tried. */
import { writeAddress } from '../analysis/address';
import { describeBoard } from '../analysis/board-fields';
import { fillMoveList, moveList } from '../analysis/move-list';
import { positionAfter } from '../analysis/position';
import { Workbench } from '../analysis/workbench';
import { ownRefusal } from '../api/own-refusal';
import { editToken, type Study, type StudyNode } from '../api/studies';
import type { Catalogue } from '../api/types';
import { button, fill, html } from '../dom';
import { report } from '../notices';
import { places } from '../places';
import { t } from '../text/language';
import { Autosave } from './autosave';
import { deleteBranch, makeMainLine } from './branch-edits';
import { Cursor } from './cursor';
import { draftAt } from './drafts';
import type { Nodes } from './nodes';
import { notesOf, writtenLabels } from './notes';
import { NotesEditor } from './notes-editor';
import { viewNotes } from './notes-view';
import { remarkOn } from './remark';
import { settingsCard } from './settings-card';
import { drawTree } from './tree';

export class StudyView {
  readonly element: HTMLElement;
  private readonly cursor: Cursor;
  private readonly bench: Workbench;
  private readonly autosave: Autosave | null = null;
  private readonly editor: NotesEditor | null = null;
  private readonly heading = html('div', { class: 'heading' });
  private readonly reading = html('div', { class: 'notes', 'aria-live': 'polite' });
  private readonly tree = moveList(t.studies.tree);
  private readonly branchButtons = [
    button(t.studies.branch.makeMain, () => this.reshape((moves) => this.promote(moves))),
    button(t.studies.branch.delete, () => this.reshape((moves) => this.prune(moves)), {
      class: 'danger',
    }),
  ];
  private readonly retry = button(t.tryAgain, () => this.refresh(), { hidden: true });
  private drawnReading = '';

  constructor(
    private readonly study: Study,
    private readonly nodes: Nodes,
    moves: readonly string[],
    limits: Catalogue['limits'],
    private readonly signal: AbortSignal,
  ) {
    this.cursor = new Cursor(nodes);
    if (editToken(study)) {
      const learn = (node: StudyNode): void => this.learn(node);
      this.autosave = new Autosave(study, learn, () => this.drawNotes(), signal);
      this.editor = new NotesEditor(study.id, this.autosave, limits, this.jump);
    }
    const { editor, autosave } = this;
    const bench = (this.bench = new Workbench(
      study.size,
      { name: 'study', isOnAtFirst: false },
      {
        play: (point) => this.play(point),
        step: (by) => this.step(by),
        takesPoint: (point) => editor?.labels.takePoint(point) ?? false,
        onEscape: () => editor?.labels.setPicking(false),
      },
      signal,
    ));
    const pass = button(t.play.pass, () => bench.play('pass'));
    this.element = bench.layOut(
      this.heading,
      html('section', { class: 'card' }, this.reading, this.retry, editor?.element),
      this.tree,
      editor && html('div', { class: 'buttons standing' }, ...this.branchButtons, pass),
      ...bench.cards,
      settingsCard(
        study,
        async () => autosave?.flush(),
        () => this.drawHeading(),
        signal,
      ),
    );
    this.element.classList.add('study');
    // Another tab, or someone else, may have written meanwhile.
    addEventListener('focus', () => this.refresh(), { signal });
    addEventListener('online', () => this.refresh(), { signal });
    this.drawHeading();
    this.goTo(moves);
  }

  private readonly jump = (moves: readonly string[]): void =>
    this.bench.inTurn(() => this.goTo(moves));

  private goTo(moves: readonly string[]): void {
    void this.show(moves);
  }

  /** Shows the position at once. True if the nodes around it loaded before the visitor moved on. */
  private async show(moves: readonly string[], onLoaded?: () => void): Promise<boolean> {
    const { study } = this;
    if (this.signal.aborted) return false;
    this.cursor.goTo(moves);
    writeAddress(places.study(study.id, moves));
    this.bench.show(positionAfter(study, moves, study.start));
    void this.autosave?.flush();
    return this.load(onLoaded);
  }

  private async load(onLoaded = (): void => this.draw()): Promise<boolean> {
    const { cursor } = this;
    const place = cursor.moves.join();
    this.retry.hidden = true;
    this.draw();
    try {
      return await cursor.load(onLoaded);
    } catch (error) {
      // Beside a draft, the editor already says what is wrong.
      if (place !== cursor.moves.join() || (this.editor && draftAt(this.study.id, cursor.moves)))
        return false;
      report(error);
      this.retry.hidden = false;
      this.draw();
      return false;
    }
  }

  /** A move that has just been stored also changes the nodes before it. */
  private learn(node: StudyNode): void {
    const isNew = !this.nodes.peek(node.moves);
    this.nodes.learn(node);
    if (isNew && !this.signal.aborted) void this.load();
  }

  private async step(by: number): Promise<void> {
    if (by === Infinity) void this.runToEnd();
    else this.goTo(await this.cursor.destination(by));
  }

  /**
   * Each move costs a request, so the board follows as they come. Another press stops it, and so
   * does going into the notes.
   */
  private async runToEnd(): Promise<void> {
    const { cursor, editor } = this;
    // It draws once a stretch and not once a move, which in a long line takes longer than the requests.
    while (await this.show(cursor.line, () => {})) {
      if (cursor.depth === cursor.line.length || editor?.element.matches(':focus-within'))
        return this.draw();
    }
  }

  private refresh(): void {
    this.nodes.markStale();
    this.bench.inTurn(() => this.goTo(this.cursor.moves));
  }

  /** It waits for no answer, so that what is typed next is a note on this move and not on the last. */
  private play(point: string): void {
    const { study, nodes } = this;
    const { moves } = this.cursor;
    const { stones } = positionAfter(study, moves, study.start);
    if (point !== 'pass' && stones.some((stone) => stone.point === point))
      throw ownRefusal(422, 'occupied', { point });
    const isKnown = nodes.peek(moves)?.children.some((child) => child.point === point);
    if (!isKnown) this.autosave?.addMove([...moves, point]);
    this.goTo([...moves, point]);
  }

  /** `change` gives the node to show afterwards. */
  private reshape(change: (moves: readonly string[]) => Promise<readonly string[]>): void {
    this.bench.inTurn(async () => {
      await this.autosave?.flush();
      // A change that fails half way has still changed something.
      this.nodes.markStale();
      const moves = await change(this.cursor.moves);
      this.nodes.clear();
      this.cursor.line = [];
      this.goTo(moves);
    });
  }

  private async promote(moves: readonly string[]): Promise<readonly string[]> {
    await makeMainLine(this.study, moves, this.signal);
    return moves;
  }

  private async prune(moves: readonly string[]): Promise<readonly string[]> {
    return (await deleteBranch(this.study, moves, this.signal)) ? moves.slice(0, -1) : moves;
  }

  private drawHeading(): void {
    const { study } = this;
    const facts = [describeBoard(study), study.owner].filter(Boolean).join(' · ');
    fill(this.heading, html('h1', {}, html('bdi', {}, study.title)), html('small', {}, facts));
  }

  private draw(): void {
    const { cursor, nodes } = this;
    fillMoveList(this.tree, ...drawTree(cursor, nodes, this.study.start, this.jump));
    for (const control of this.branchButtons) control.disabled = cursor.depth === 0;
    this.drawNotes();
  }

  private drawNotes(): void {
    const { editor } = this;
    const { moves } = this.cursor;
    const node = this.nodes.peek(moves);
    const draft = draftAt(this.study.id, moves);
    editor?.show(moves, node);
    // Someone who has been signed out still sees what they typed.
    const notes = editor?.notes ?? draft?.notes ?? notesOf(node ?? null);
    this.bench.mark({
      forbidden: node?.forbidden ?? [],
      labels: writtenLabels(notes),
      nextMoves: node?.children.map(({ point }) => point),
    });
    const remark = remarkOn(node, {
      isAuthor: editor !== null,
      hasDraft: draft !== undefined,
      hasFailed: !this.retry.hidden,
    });
    if (editor) editor.element.hidden = node === undefined && !draft && !this.retry.hidden;
    const summary = JSON.stringify([remark, !editor && notes]);
    if (summary === this.drawnReading) return;
    this.drawnReading = summary;
    fill(this.reading, ...(editor ? [] : viewNotes(notes)), remark && html('small', {}, remark));
  }
}
