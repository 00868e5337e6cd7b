/**
 * A study's moves in memory, on their way from or to a file. A node is a number, and its links are in
 * typed arrays, so a million nodes take 16 MB. Nothing here recurses, since a line may be that long.
 */
import type { Point } from '../rules/point';
import { packMove, unpackMove } from './packed-move';

export const ROOT = 0;
/** The root is nobody's child or sibling, so its number also stands for none. */
const NONE = 0;

/** Null is a pass. */
export type Move = Point | null;

export interface Visit {
  readonly node: number;
  /** How many moves lead to the node. */
  readonly depth: number;
}

/** A node's place in `links` is its number times FIELDS, plus one of the others. */
const [MOVE, PARENT, FIRST_CHILD, NEXT_SIBLING, FIELDS] = [0, 1, 2, 3, 4];

export class MoveTree {
  /** Moves and passes. The nodes are numbered from 1 up to this, each after its parent. */
  nodeCount = 0;
  private links = new Int32Array(16 * FIELDS);

  /** The node that `move` leads to from `parent`. If it is new, it becomes the last child. */
  addChild(parent: number, move: Move): number {
    const packed = packMove(move);
    let link = parent * FIELDS + FIRST_CHILD;
    for (let child = this.links[link]; child !== NONE; child = this.links[link]) {
      if (this.links[child * FIELDS + MOVE] === packed) return child;
      link = child * FIELDS + NEXT_SIBLING;
    }
    const node = ++this.nodeCount;
    if (node * FIELDS === this.links.length) this.grow();
    this.links[link] = node;
    this.links[node * FIELDS + MOVE] = packed;
    this.links[node * FIELDS + PARENT] = parent;
    return node;
  }

  moveOf(node: number): Move {
    return unpackMove(this.links[node * FIELDS + MOVE]);
  }

  parentOf(node: number): number {
    return this.links[node * FIELDS + PARENT];
  }

  /** The main line comes first. */
  childrenOf(node: number): number[] {
    const children: number[] = [];
    for (let child = this.firstChild(node); child !== NONE; child = this.nextSibling(child))
      children.push(child);
    return children;
  }

  hasChild(node: number): boolean {
    return this.firstChild(node) !== NONE;
  }

  hasLaterSibling(node: number): boolean {
    return this.nextSibling(node) !== NONE;
  }

  isOnlyChild(node: number): boolean {
    return this.firstChild(this.parentOf(node)) === node && !this.hasLaterSibling(node);
  }

  /** For each node, how many moves its branch has, its own included. The root has no move of its own. */
  branchSizes(): Int32Array {
    const sizes = new Int32Array(this.nodeCount + 1).fill(1, 1);
    for (let node = this.nodeCount; node > ROOT; node--) sizes[this.parentOf(node)] += sizes[node];
    return sizes;
  }

  /** The root first, and each node before its children. */
  *preorder(): Generator<Visit, void> {
    let node = ROOT;
    let depth = 0;
    for (;;) {
      yield { node, depth };
      if (this.hasChild(node)) {
        node = this.firstChild(node);
        depth++;
        continue;
      }
      for (; node !== ROOT && !this.hasLaterSibling(node); depth--) node = this.parentOf(node);
      if (node === ROOT) return;
      node = this.nextSibling(node);
    }
  }

  private firstChild(node: number): number {
    return this.links[node * FIELDS + FIRST_CHILD];
  }

  private nextSibling(node: number): number {
    return this.links[node * FIELDS + NEXT_SIBLING];
  }

  private grow(): void {
    const larger = new Int32Array(2 * this.links.length);
    larger.set(this.links);
    this.links = larger;
  }
}
