/** Reading and changing studies. */
import { orThrow } from '../../errors/refusal';
import { makePoint, PASS } from '../../rules/point';
import type { Store } from '../../store/store';
import type { NodeEdit } from '../../store/studies/node-edits';
import type { StoredNode } from '../../store/studies/path-queries';
import type { StoredStudy } from '../../store/studies/rows';
import type { Change, StudyEdit, StudyPage, StudyQuery } from '../../store/studies/study-store';
import { unpackMove } from '../../study/packed-move';
import {
  checkLabels,
  type Position,
  positionAfter,
  type PositionView,
  viewPosition,
} from '../../study/position';
import { checkVersion, nodeNotFound, studyNotFound } from '../../study/refusals';
import type { Note, Study } from '../../study/study';
import type { Bearer } from '../games/seat-auth';
import { Chore } from '../jobs/chore';
import { KeyedQueue } from '../keyed-queue';
import { isGameId } from '../secrets';
import type { ThrottledLog } from '../throttled-log';
import type { Time } from '../time';
import { checkEditor } from './study-auth';

export const STUDY_SWEEP_MS = 45_000;
/** A study that is still being written after this long was left behind by a crash. */
export const ABANDONED_AFTER_MS = 60 * 60_000;

export interface ChangeRequest {
  readonly id: string;
  readonly editor: Bearer;
  readonly ifMatch?: readonly number[];
}

export interface NodeView extends PositionView, Note {
  readonly moves: readonly string[];
  readonly children: readonly {
    readonly point: string;
    readonly row: number | null;
    readonly col: number | null;
    readonly nodeCount: number;
  }[];
  readonly version: number;
}

export class Studies {
  readonly sweeping: Chore;
  /** A study has one change at a time in the write queue, so a burst of them does not delay moves. */
  private readonly changes = new KeyedQueue();

  constructor(
    private readonly store: Store,
    private readonly time: Time,
    log: ThrottledLog,
  ) {
    this.sweeping = new Chore(
      'sweep deleted studies',
      STUDY_SWEEP_MS,
      () => this.sweep(),
      time,
      log,
    );
  }

  async require(id: string): Promise<StoredStudy> {
    const stored = isGameId(id) && (await this.store.studies.find(id));
    if (!stored) throw studyNotFound();
    return stored;
  }

  async study(id: string): Promise<Study> {
    return (await this.require(id)).study;
  }

  list(query: StudyQuery): Promise<StudyPage> {
    return this.store.studies.list(query);
  }

  async node(id: string, moves: readonly string[]): Promise<NodeView> {
    const { key, study } = await this.require(id);
    const position = orThrow(positionAfter(study, moves));
    const node = await this.store.studies.node(key, position.path);
    if (node) return viewNode(study, moves, position, node);
    // The study itself may have been deleted just now.
    await this.require(id);
    throw nodeNotFound();
  }

  edit(request: ChangeRequest, edit: StudyEdit): Promise<Study> {
    return this.change(request, (change) => this.store.studies.edit(change, edit));
  }

  putNode(request: ChangeRequest, moves: readonly string[], edit: NodeEdit): Promise<NodeView> {
    return this.change(request, async (change, study) => {
      const position = orThrow(positionAfter(study, moves));
      orThrow(checkLabels(study, edit.labels ?? []));
      const node = await this.store.studies.putNode(change, position.path, edit);
      return viewNode(study, moves, position, node);
    });
  }

  /** `moves` is not empty. */
  async removeNode(request: ChangeRequest, moves: readonly string[]): Promise<Study> {
    const changed = await this.change(request, (change, study) =>
      this.store.studies.removeNode(change, orThrow(positionAfter(study, moves)).path),
    );
    void this.sweeping.run();
    return changed;
  }

  async remove(request: ChangeRequest): Promise<void> {
    await this.change(request, (change) => this.store.studies.remove(change));
    void this.sweeping.run();
  }

  private change<T>(
    { id, editor, ifMatch }: ChangeRequest,
    write: (change: Change, study: Study) => Promise<T>,
  ): Promise<T> {
    return this.changes.run(id, async () => {
      const stored = await this.require(id);
      checkEditor(stored, editor);
      // The store checks again under its lock. This puts a stale version before a bad point, as in a game.
      orThrow(checkVersion(stored.study.version, ifMatch));
      return write({ key: stored.key, ifMatch, now: this.time.now() }, stored.study);
    });
  }

  private async sweep(): Promise<boolean> {
    const { sweeps } = this.store.studies;
    return (
      (await sweeps.deletedStudy()) ||
      (await sweeps.deletedBranch()) ||
      sweeps.abandon(this.time.now() - ABANDONED_AFTER_MS)
    );
  }
}

function viewNode(
  study: Study,
  moves: readonly string[],
  position: Position,
  { comment, labels, children, version }: StoredNode,
): NodeView {
  return {
    moves,
    ...viewPosition(study, position),
    comment,
    labels,
    children: children.map(({ move, nodeCount }) => {
      const point = unpackMove(move);
      return point
        ? { point: makePoint(point, study.size), ...point, nodeCount }
        : { point: PASS, row: null, col: null, nodeCount };
    }),
    version,
  };
}
