export interface Limits {
  readonly nodes?: number;
  /** `shouldStop` is not called until this many nodes have been searched. */
  readonly leastNodes?: number;
  /** Called every 256 nodes. Time limits go here, because the engine itself never reads a clock. */
  readonly shouldStop?: () => boolean;
}

/** Counts nodes, and says when a search must end. */
export class Budget {
  nodes = 0;
  isSpent = false;
  private readonly maxNodes: number;
  private readonly leastNodes: number;
  private readonly shouldStop: () => boolean;

  constructor({ nodes = Infinity, leastNodes = 0, shouldStop = () => false }: Limits) {
    this.maxNodes = nodes;
    this.leastNodes = leastNodes;
    this.shouldStop = shouldStop;
  }

  /** Runs a search that counts its own nodes, on at most `nodes` of those that are left. */
  spendOn<Result extends { readonly nodes: number }>(
    nodes: number,
    search: (limits: Limits) => Result,
  ): Result {
    const { maxNodes, shouldStop } = this;
    const result = search({ nodes: Math.min(nodes, maxNodes - this.nodes), shouldStop });
    this.nodes += result.nodes;
    if (this.nodes >= maxNodes || shouldStop()) this.isSpent = true;
    return result;
  }

  countNode(): void {
    if (
      ++this.nodes >= this.maxNodes ||
      ((this.nodes & 255) === 0 && this.nodes >= this.leastNodes && this.shouldStop())
    )
      this.isSpent = true;
  }
}
