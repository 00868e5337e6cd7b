/** The first player's results, in pairs of games from one opening with the colours swapped. */
export class Tally {
  private readonly pairs: (readonly number[])[] = [];

  /** 1 for a win, 0.5 for a draw and 0 for a loss. */
  add(pair: readonly number[]): void {
    this.pairs.push(pair);
  }

  get score(): number {
    return this.pairs.flat().reduce((sum, points) => sum + points, 0) / (2 * this.pairs.length);
  }

  /** For 95% confidence. A pair is one sample, because its two games share an opening. */
  get margin(): number {
    const { score, pairs } = this;
    const squares = pairs.reduce((sum, [a, b]) => sum + ((a + b) / 2 - score) ** 2, 0);
    return 1.96 * Math.sqrt(squares / Math.max(1, pairs.length - 1) / pairs.length);
  }

  toString(): string {
    const count = (points: number): number =>
      this.pairs.flat().filter((game) => game === points).length;
    const percent = (share: number): string => (100 * share).toFixed(1);
    return `${percent(this.score)}% ± ${percent(this.margin)} (${count(1)} won, ${count(0)} lost, ${count(0.5)} drawn)`;
  }
}
