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

  get pairCount(): number {
    return this.pairs.length;
  }

  /** A pair is one sample, because its two games share an opening. */
  get squaredDeviations(): number {
    const { score } = this;
    return this.pairs.reduce((sum, [a, b]) => sum + ((a + b) / 2 - score) ** 2, 0);
  }

  /** For 95% confidence. */
  get margin(): number {
    const { pairCount } = this;
    return 1.96 * Math.sqrt(this.squaredDeviations / Math.max(1, pairCount - 1) / pairCount);
  }

  toString(): string {
    const count = (points: number): number =>
      this.pairs.flat().filter((game) => game === points).length;
    const percent = (share: number): string => (100 * share).toFixed(1);
    return `${percent(this.score)}% ± ${percent(this.margin)} (${count(1)} won, ${count(0)} lost, ${count(0.5)} drawn)`;
  }
}
