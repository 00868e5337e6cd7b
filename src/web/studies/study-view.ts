/** A study on the board. An author's moves join it, and a reader's are only tried. */
import { writeAddress } from '../analysis/address';
import { describeBoard } from '../analysis/board-fields';
import { fillMoveList, moveList } from '../analysis/move-list';
import { positionAfter } from '../analysis/position';
import { Workbench } from '../analysis/workbench';
import { ownRefusal } from '../api/own-refusal';
import { changeNode, editToken, type Study, type StudyNode } from '../api/studies';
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
      const learn = (node: StudyNode): void => nodes.learn(node);
      this.autosave = new Autosave(study, learn, () => this.drawNotes(), signal);
      this.editor = new NotesEditor(study.id, this.autosave, limits, this.jump);
    }
    const { editor, autosave } = this;
    const bench = (this.bench = new Workbench(
      study.size,
      { name: 'study', isOnAtFirst: false },
      {
        play: (point) => this.play(point),
        step: async (by) => this.goTo(await this.cursor.destination(by)),
        takesPoint: (point) => editor?.labels.takePoint(point) ?? false,
        onEscape: () => editor?.labels.setPicking(false),
      },
      signal,
    ));
    const pass = button(t.play.pass, () => bench.play('pass'));
    this.element = bench.layOut(
      this.heading,
      html('section', { class: 'card' }, this.reading, editor?.element),
      this.tree,
      editor && html('div', { class: 'buttons standing' }, ...this.branchButtons, pass),
      ...bench.helpers,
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
    this.drawHeading();
    this.goTo(moves);
  }

  private readonly jump = (moves: readonly string[]): void =>
    this.bench.inTurn(() => this.goTo(moves));

  private goTo(moves: readonly string[]): void {
    const { study } = this;
    if (this.signal.aborted) return;
    this.cursor.goTo(moves);
    writeAddress(places.study(study.id, moves));
    this.bench.show(positionAfter(study, moves, study.start));
    this.draw();
    this.cursor.load(() => this.draw()).catch(report);
    void this.autosave?.flush();
  }

  private refresh(): void {
    this.nodes.markStale();
    this.bench.inTurn(() => this.goTo(this.cursor.moves));
  }

  private async play(point: string): Promise<void> {
    const { study, nodes } = this;
    const { moves } = this.cursor;
    const { stones } = positionAfter(study, moves, study.start);
    if (point !== 'pass' && stones.some((stone) => stone.point === point))
      throw ownRefusal(422, 'occupied', { point });
    const isKnown = nodes.peek(moves)?.children.some((child) => child.point === point);
    if (this.editor && !isKnown)
      nodes.learn(await changeNode(study, [...moves, point], {}, this.signal));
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
    editor?.show(moves, node);
    // Someone who has been signed out still sees what they typed.
    const notes = editor?.notes ?? draftAt(this.study.id, moves)?.notes ?? notesOf(node ?? null);
    this.bench.mark({
      forbidden: node?.forbidden ?? [],
      labels: writtenLabels(notes),
      nextMoves: node?.children.map(({ point }) => point),
    });
    const remark = this.remarkOn(node);
    const summary = JSON.stringify([remark, !editor && notes]);
    if (summary === this.drawnReading) return;
    this.drawnReading = summary;
    fill(this.reading, ...(editor ? [] : viewNotes(notes)), remark && html('small', {}, remark));
  }

  private remarkOn(node: StudyNode | null | undefined): string {
    const { remarks } = t.studies;
    const { moves } = this.cursor;
    if (node === null) return remarks.outside;
    if (this.editor) return moves.length === 0 && node?.children.length === 0 ? remarks.empty : '';
    if (!node) return t.loading;
    if (draftAt(this.study.id, moves)) return remarks.lockedOut;
    if (node.comment) return '';
    return node.children.length > 0 ? remarks.goOn : remarks.end;
  }
}
