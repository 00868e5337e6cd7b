/** A place in a study, and the line through it, for which it loads the nodes. */
import { startsWith } from '../analysis/position';
import type { Nodes } from './nodes';

/** How far before and after the position the tree shows its branches. */
const MOVES_BEHIND = 40;
const MOVES_AHEAD = 8;

export class Cursor {
  /** Past the position it holds the moves that the visitor stepped back over, and then the main line. */
  line: readonly string[] = [];
  depth = 0;
  private visits = 0;

  constructor(private readonly nodes: Nodes) {}

  get moves(): readonly string[] {
    return this.line.slice(0, this.depth);
  }

  goTo(moves: readonly string[]): void {
    if (!startsWith(this.line, moves)) this.line = moves;
    this.depth = moves.length;
    this.visits++;
  }

  /** Where `by` steps along the line lead. */
  async destination(by: number): Promise<readonly string[]> {
    const { line, depth } = this;
    const moves = line.slice(0, Math.max(0, depth + by));
    while (moves.length < depth + by) {
      const next = (await this.nodes.read(moves))?.children[0];
      if (!next) break;
      moves.push(next.point);
    }
    return moves;
  }

  /** Loads the position's node and then those around it. False if the visitor moved on meanwhile. */
  async load(onLoaded: () => void): Promise<boolean> {
    const visit = ++this.visits;
    const { nodes, moves, depth } = this;
    await nodes.read(moves);
    if (visit !== this.visits) return false;
    onLoaded();
    const behind = this.loadBehind(moves).then(() => visit === this.visits && onLoaded());
    await Promise.all([behind, this.loadAhead(visit, depth, onLoaded)]);
    return visit === this.visits;
  }

  /** Far back, a node whose only child is on the line is not read again, so an edit costs little. */
  private loadBehind(moves: readonly string[]): Promise<unknown> {
    const earlier = moves.map((_, length) => moves.slice(0, length)).slice(-MOVES_BEHIND);
    const wanted = earlier.filter((path) => {
      const children = this.nodes.peek(path)?.children ?? [];
      const isUnbranched = children.length === 1 && children[0].point === moves[path.length];
      return !isUnbranched || path.length >= moves.length - 2;
    });
    return Promise.all(wanted.map((path) => this.nodes.read(path)));
  }

  private async loadAhead(visit: number, depth: number, onLoaded: () => void): Promise<void> {
    for (let length = depth; length < depth + MOVES_AHEAD; length++) {
      const path = this.line.slice(0, length);
      const children = (await this.nodes.read(path))?.children ?? [];
      if (visit !== this.visits) return;
      if (!children.some(({ point }) => point === this.line[length]))
        this.line = [...path, ...children.slice(0, 1).map(({ point }) => point)];
      onLoaded();
      if (children.length === 0) return;
    }
  }
}
