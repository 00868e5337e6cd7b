/**
 * Grows a tree from the moves in a file, by the rules of an import: equal branches are merged, a
 * stone of the wrong colour gets a pass before it, and a branch onto an occupied point is dropped.
 */
import { Refusal } from '../errors/refusal';
import { type Color, opposite } from '../rules/color';
import type { Point } from '../rules/point';
import { MAX_SIZE } from '../rules/rule-set';
import { MAX_NODES } from './limits';
import { packMove } from './packed-move';
import { type Move, MoveTree, ROOT } from './tree';
import { type PointLabel, TreeNotes } from './tree-notes';

/** The stones at the root, and who moves first. */
export interface StartStones {
  readonly black: readonly Point[];
  readonly white: readonly Point[];
  readonly toMove: Color;
}

export const EMPTY_BOARD: StartStones = { black: [], white: [], toMove: 'black' };

/** The place of everything in a dropped branch. */
const DROPPED = -1;

export class TreeBuilder {
  readonly tree = new MoveTree();
  readonly notes = new TreeNotes();
  readonly warnings = new Set<'branch_dropped' | 'label_dropped'>();
  private node = ROOT;
  private depth = 0;
  private isDropping = false;
  private readonly isOccupied = new Uint8Array(packMove({ row: MAX_SIZE, col: MAX_SIZE }) + 1);
  private firstColor: Color | null;

  /**
   * If `stones.toMove` is null, the first move decides it. `nodesBefore` counts the file's earlier
   * trees, since one limit holds for them all.
   */
  constructor(
    private readonly stones: Omit<StartStones, 'toMove'> & { readonly toMove: Color | null },
    private readonly nodesBefore = 0,
  ) {
    this.firstColor = stones.toMove;
    for (const point of [...stones.black, ...stones.white]) this.isOccupied[packMove(point)] = 1;
  }

  get setup(): StartStones {
    const { black, white } = this.stones;
    const toMove = this.firstColor ?? (black.length > white.length ? 'white' : 'black');
    return { black, white, toMove };
  }

  /** Where the next move would be played, to give to `returnTo` later. */
  get place(): number {
    return this.isDropping ? DROPPED : this.node;
  }

  /** Without a colour, the move is by the side whose turn it is. */
  play(move: Move, color?: Color): void {
    if (this.isDropping) return;
    if (move && this.isOccupied[packMove(move)]) return this.dropBranch();
    this.firstColor ??= color ?? this.setup.toMove;
    const toMove = this.depth % 2 === 0 ? this.firstColor : opposite(this.firstColor);
    if (color && color !== toMove) this.descend(null);
    this.descend(move);
  }

  /** Leaves out everything until the builder returns to an earlier place. */
  dropBranch(): void {
    this.isDropping = true;
    this.warnings.add('branch_dropped');
  }

  /** Takes moves back, as far as a place on the present line. */
  returnTo(place: number): void {
    if (place === DROPPED) return;
    this.isDropping = false;
    for (; this.node > place; this.node = this.tree.parentOf(this.node)) {
      this.isOccupied[packMove(this.tree.moveOf(this.node))] = 0;
      this.depth--;
    }
  }

  addComment(text: string): void {
    if (!this.isDropping) this.notes.addComment(this.node, text);
  }

  addLabel(label: PointLabel): void {
    if (!this.isDropping && !this.notes.addLabel(this.node, label))
      this.warnings.add('label_dropped');
  }

  private descend(move: Move): void {
    this.node = this.tree.addChild(this.node, move);
    this.depth++;
    this.isOccupied[packMove(move)] = 1;
    if (this.nodesBefore + this.tree.nodeCount > MAX_NODES) {
      throw new Refusal(
        'payload_too_large',
        `The file has over ${MAX_NODES} moves. Split it into smaller files.`,
        { kind: 'nodes', limit: MAX_NODES },
      );
    }
  }
}
