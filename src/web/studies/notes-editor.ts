/** The comment and labels of the node on the board, which are saved as they are typed. */
import { startsWith } from '../analysis/position';
import { isRefusal } from '../api/request';
import type { StudyNode } from '../api/studies';
import type { Catalogue } from '../api/types';
import { button, type Child, fill, html, setText } from '../dom';
import { explain } from '../notices';
import { describePoint } from '../text/describe';
import { t } from '../text/language';
import type { Autosave, Obstacle } from './autosave';
import { changedParts, type Draft, draftAt, draftsOf } from './drafts';
import { LabelEditor } from './label-editor';
import { agreeOn, joinNotes, type Notes, notesOf, withoutNul, withParts } from './notes';
import { viewNotes } from './notes-view';

export class NotesEditor {
  readonly element: HTMLElement;
  readonly labels = new LabelEditor((labels) => this.edit({ labels }));
  /** What the fields hold. */
  notes = notesOf(null);
  private readonly comment = html('textarea', {
    rows: 3,
    dir: 'auto',
    'aria-label': t.studies.comment,
  });
  private readonly state = html('small', { class: 'saving' });
  private readonly trouble = html('div', { class: 'stack', role: 'alert' });
  private moves: readonly string[] = [];
  private stored = notesOf(null);
  private hasEdited = false;
  private drawnTrouble = '';

  constructor(
    private readonly studyId: string,
    private readonly autosave: Autosave,
    private readonly limits: Catalogue['limits'],
    private readonly goTo: (moves: readonly string[]) => void,
  ) {
    this.comment.addEventListener('input', () => this.edit({ comment: this.comment.value }));
    const foot = html('div', { class: 'spread' }, this.labels.addButton, this.state);
    this.element = html(
      'div',
      { class: 'notes' },
      this.comment,
      foot,
      this.labels.element,
      this.trouble,
    );
  }

  /** `node` is undefined until it has loaded, and nothing can be typed over notes not yet seen. */
  show(moves: readonly string[], node: StudyNode | null | undefined): void {
    const draft = draftAt(this.studyId, moves);
    const isNewNode = moves.join() !== this.moves.join();
    if (isNewNode) {
      this.hasEdited = false;
      this.labels.setPicking(false);
    }
    this.moves = moves;
    this.stored = node === undefined ? (draft?.base ?? notesOf(null)) : notesOf(node);
    this.comment.readOnly = this.labels.addButton.disabled = node === undefined && !draft;
    this.comment.placeholder = this.comment.readOnly ? t.loading : t.studies.comment;

    // A field that agrees is left alone, or the caret would jump.
    const wanted = draft ? withParts(this.stored, changedParts(draft), draft.notes) : this.stored;
    if (!agreeOn('comment', wanted, this.notes)) {
      this.comment.value = wanted.comment;
      this.notes = withParts(this.notes, ['comment'], wanted);
    }
    if (isNewNode || !agreeOn('labels', wanted, this.notes)) {
      this.labels.show(wanted.labels);
      this.notes = withParts(this.notes, ['labels'], wanted);
    }
    const obstacle = this.autosave.obstacleAt(moves);
    const { saving, saved, unsaved } = t.studies.saving;
    setText(this.state, obstacle ? unsaved : draft ? saving : this.hasEdited ? saved : '');
    this.drawTrouble(obstacle);
  }

  private edit(change: Partial<Notes>): void {
    this.hasEdited = true;
    this.notes = withoutNul({ ...this.notes, ...change });
    this.autosave.edit(this.moves, this.notes, this.stored);
  }

  /** Drawn only when it changes, or a screen reader would say it again at each keystroke. */
  private drawTrouble(obstacle?: Obstacle): void {
    // The obstacle here also speaks for the bare moves that lead here.
    const isCovered = (draft: Draft): boolean =>
      startsWith(this.moves, draft.moves) &&
      (draft.moves.length === this.moves.length ||
        (obstacle !== undefined && changedParts(draft).length === 0));
    const elsewhere = draftsOf(this.studyId).filter(
      (draft) => this.autosave.obstacleAt(draft.moves) && !isCovered(draft),
    );
    const summary = JSON.stringify([obstacle, elsewhere.map(({ moves }) => moves)]);
    if (summary === this.drawnTrouble) return;
    this.drawnTrouble = summary;
    fill(
      this.trouble,
      obstacle && ('theirs' in obstacle ? this.conflict(obstacle.theirs) : this.failure(obstacle)),
      ...elsewhere.map((draft) => this.linkTo(draft)),
    );
  }

  private failure({ error, willRetry }: { error: unknown; willRetry: boolean }): Child {
    const words = t.studies.saving;
    const { studyCommentLength, studyLabelLength } = this.limits;
    const reason = isRefusal(error, 'invalid_request')
      ? words.tooLong(studyCommentLength, studyLabelLength)
      : willRetry
        ? words.retrying(explain(error)[0])
        : explain(error).join(t.analysis.colon);
    return html('p', { class: 'wrong' }, reason, t.sentenceGap, words.kept);
  }

  private conflict(theirs: Notes): Child {
    const words = t.studies.conflict;
    const choice = (label: string, choose: () => Notes): HTMLElement =>
      button(label, () => this.autosave.settle(this.moves, choose(), theirs));
    const seen = viewNotes(theirs).filter(Boolean);
    return html(
      'div',
      { class: 'proposal' },
      html('strong', {}, seen.length > 0 ? words.changed : words.removed),
      ...seen,
      html(
        'div',
        { class: 'buttons' },
        seen.length > 0 && choice(words.both, () => joinNotes(theirs, this.notes)),
        choice(words.mine, () => this.notes),
        choice(words.theirs, () => theirs),
      ),
    );
  }

  private linkTo({ moves }: Draft): Child {
    const last = moves.at(-1);
    const place = last ? `${moves.length}. ${describePoint(last)}` : t.studies.start;
    return button(t.studies.saving.elsewhere(place), () => this.goTo(moves), { class: 'danger' });
  }
}
