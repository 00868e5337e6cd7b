/** Sends a study's drafts to the server. It never writes over notes that the author has not seen. */
import { isFinal, isRefusal, Unanswered } from '../api/request';
import { changeNode, readNode, readStudy, type Study, type StudyNode } from '../api/studies';
import { NEVER_ABORTED } from '../timers';
import { changedParts, conflictsWith, draftAt, draftsOf, dropDraft, keepDraft } from './drafts';
import { type Notes, notesOf, withParts, writtenLabels } from './notes';

const TYPING_PAUSE_MS = 700;
const RETRY_MS = 3000;
/** Each further try means that the study changed between a read and the write right after it. */
const MOST_RACES = 5;

/** Why a draft is still a draft. */
export type Obstacle =
  { readonly theirs: Notes } | { readonly error: unknown; readonly willRetry: boolean };

export class Autosave {
  private readonly obstacles = new Map<string, Obstacle>();
  private queue: Promise<void> = Promise.resolve();
  private isFlushQueued = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly study: Study,
    private readonly onNode: (node: StudyNode) => void,
    private readonly onChange: () => void,
    private readonly signal: AbortSignal,
  ) {
    // Its requests outlive the screen, so that leaving saves the last words.
    signal.addEventListener('abort', () => void this.flush());
  }

  obstacleAt(moves: readonly string[]): Obstacle | undefined {
    return draftAt(this.study.id, moves) && this.obstacles.get(moves.join());
  }

  /** `base` is the stored notes that the author had before them. */
  edit(moves: readonly string[], notes: Notes, base: Notes): void {
    const earlier = draftAt(this.study.id, moves);
    if (!earlier) this.obstacles.delete(moves.join());
    keepDraft(this.study.id, { base, ...earlier, moves, notes });
    this.flushIn(TYPING_PAUSE_MS);
    this.onChange();
  }

  addMove(moves: readonly string[]): void {
    const empty = notesOf(null);
    const earlier = draftAt(this.study.id, moves);
    if (!earlier) this.obstacles.delete(moves.join());
    keepDraft(this.study.id, { moves, notes: empty, base: empty, ...earlier, isNewMove: true });
  }

  /** Ends a conflict: the author has seen `theirs`, and wants `notes` in their place. */
  settle(moves: readonly string[], notes: Notes, theirs: Notes): void {
    this.obstacles.delete(moves.join());
    keepDraft(this.study.id, { moves, notes, base: theirs });
    this.onChange();
    void this.flush();
  }

  flush(): Promise<void> {
    clearTimeout(this.timer);
    if (this.isFlushQueued) return this.queue;
    this.isFlushQueued = true;
    return (this.queue = this.queue.then(() => {
      this.isFlushQueued = false;
      return this.sendAll();
    }));
  }

  private async sendAll(): Promise<void> {
    for (const { moves } of draftsOf(this.study.id)) {
      try {
        await this.send(moves);
      } catch (error) {
        this.noteFailure(moves, error);
        if (error instanceof Unanswered) {
          // The rest would fail as well, or overtake this one.
          for (const draft of draftsOf(this.study.id)) this.noteFailure(draft.moves, error);
          return;
        }
      } finally {
        this.onChange();
      }
    }
  }

  private flushIn(ms: number): void {
    clearTimeout(this.timer);
    if (!this.signal.aborted) this.timer = setTimeout(() => void this.flush(), ms);
  }

  private noteFailure(moves: readonly string[], error: unknown): void {
    const willRetry =
      !isFinal(error) || isRefusal(error, 'rate_limited') || isRefusal(error, 'version_conflict');
    this.obstacles.set(moves.join(), { error, willRetry });
    if (willRetry) this.flushIn(RETRY_MS);
  }

  private async send(moves: readonly string[], races = 0): Promise<void> {
    const { study } = this;
    const node = await readNode(study.id, moves, NEVER_ABORTED);
    const { version } = node ?? (await readStudy(study.id, NEVER_ABORTED));
    if (node) this.onNode(node);
    const stored = notesOf(node);
    const draft = draftAt(study.id, moves);
    if (!draft) return;
    const parts = changedParts(draft);
    if (parts.length === 0 && (node || !draft.isNewMove)) return dropDraft(study.id, moves);
    if (conflictsWith(draft, stored))
      return void this.obstacles.set(moves.join(), { theirs: stored });

    const { notes } = draft;
    keepDraft(study.id, { ...draft, base: withParts(draft.base, parts, stored), sent: notes });
    const change = {
      ...(parts.includes('comment') && { comment: notes.comment || null }),
      ...(parts.includes('labels') && { labels: writtenLabels(notes) }),
    };
    let saved: StudyNode;
    try {
      saved = await changeNode(study, moves, change, NEVER_ABORTED, version);
    } catch (error) {
      if (!isRefusal(error, 'version_conflict') || races === MOST_RACES) throw error;
      return this.send(moves, races + 1);
    }
    this.onNode(saved);
    this.obstacles.delete(moves.join());
    const latest = draftAt(study.id, moves);
    if (!latest || JSON.stringify(latest.notes) === JSON.stringify(notes))
      return dropDraft(study.id, moves);
    // The author has typed on meanwhile.
    const base = withParts(latest.base, parts, notesOf(saved));
    keepDraft(study.id, { moves, notes: latest.notes, base });
  }
}
