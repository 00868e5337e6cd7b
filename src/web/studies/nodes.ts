/** The nodes of a study that the screen has shown. The whole tree is never loaded. */
import { readNode, type StudyNode } from '../api/studies';

interface Entry {
  /** Null if the study does not have these moves. */
  readonly node: StudyNode | null;
  readonly epoch: number;
}

export class Nodes {
  private readonly entries = new Map<string, Entry>();
  /** The newest version of the study that any answer has named. */
  private version = -1;
  /** Rises whenever the study may have changed. An entry from an earlier epoch is stale. */
  private epoch = 0;

  constructor(
    private readonly id: string,
    private readonly signal: AbortSignal,
  ) {}

  /** What was last heard of a node, to draw at once. Undefined if nothing was. */
  peek(moves: readonly string[]): StudyNode | null | undefined {
    return this.entries.get(moves.join())?.node;
  }

  async read(moves: readonly string[]): Promise<StudyNode | null> {
    const { epoch } = this;
    const entry = this.entries.get(moves.join());
    if (entry?.epoch === epoch) return entry.node;
    const node = await readNode(this.id, moves, this.signal);
    if (node) this.learn(node);
    else if (epoch === this.epoch) this.entries.set(moves.join(), { node, epoch });
    return this.peek(moves) ?? null;
  }

  learn(node: StudyNode): void {
    // Answers can overtake each other.
    if (node.version < (this.peek(node.moves)?.version ?? -1)) return;
    if (node.version > this.version) {
      this.version = node.version;
      this.markStale();
    }
    this.entries.set(node.moves.join(), {
      node,
      epoch: node.version === this.version ? this.epoch : -1,
    });
  }

  markStale(): void {
    this.epoch++;
  }

  clear(): void {
    this.markStale();
    this.entries.clear();
  }
}
