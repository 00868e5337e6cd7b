export interface Limits {
  readonly nodes?: number;
  /** `shouldStop` is not asked before this many nodes. */
  readonly leastNodes?: number;
  /** Asked every few hundred nodes. The engine itself never reads a clock. */
  readonly shouldStop?: () => boolean;
}

/** Counts nodes, and says when a search must end. */
export class Budget {
  nodes = 0;
  isSpent = false;
  private readonly mostNodes: number;
  private readonly leastNodes: number;
  private readonly shouldStop: () => boolean;

  constructor({ nodes = Infinity, leastNodes = 0, shouldStop = () => false }: Limits) {
    this.mostNodes = nodes;
    this.leastNodes = leastNodes;
    this.shouldStop = shouldStop;
  }

  countNode(): void {
    if (
      ++this.nodes >= this.mostNodes ||
      ((this.nodes & 255) === 0 && this.nodes >= this.leastNodes && this.shouldStop())
    )
      this.isSpent = true;
  }
}
