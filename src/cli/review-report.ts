/** What `gomoku review` prints: its progress, each failure as it happens, and the totals. */
import { constants } from 'node:os';
import { ProgressBar } from './progress-bar';

export class ReviewReport {
  stoppedBy: 'SIGINT' | 'SIGTERM' | null = null;
  private readonly counts = { reviewed: 0, puzzles: 0, already: 0, deleted: 0, failed: 0 };
  private done = 0;
  private bar: ProgressBar | null = null;

  start(missing: number, alreadyReviewed: number): void {
    this.counts.already = alreadyReviewed;
    if (missing > 0) this.bar = new ProgressBar(missing);
  }

  /** A number is that of the puzzles in a game that has now been reviewed. */
  add(outcome: number | 'already reviewed' | 'deleted'): void {
    if (typeof outcome === 'number') {
      this.counts.reviewed++;
      this.counts.puzzles += outcome;
    } else this.counts[outcome === 'deleted' ? outcome : 'already']++;
    this.advance();
  }

  fail(id: string, detail: string): void {
    this.counts.failed++;
    this.bar?.warn(`Game ${id}: ${detail}`);
    this.advance();
  }

  finish(): void {
    this.bar?.stop();
    const { reviewed, puzzles, already, deleted, failed } = this.counts;
    console.log(
      `${reviewed} reviewed, with ${puzzles} ${puzzles === 1 ? 'puzzle' : 'puzzles'}; ${already} had a review, ${failed} failed.`,
    );
    if (deleted > 0) console.log(`${deleted} deleted before their turn came.`);
    if (failed > 0) process.exitCode = 1;
    if (this.stoppedBy) {
      console.log('Stopped. Run the command again to go on.');
      process.exitCode = 128 + constants.signals[this.stoppedBy];
    }
  }

  private advance(): void {
    this.done++;
    this.bar?.update(this.done, this.done);
  }
}
