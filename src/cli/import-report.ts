/** What `gomoku import` prints: its progress, each failure as it happens, and the totals. */
import type { Failed, Imported } from '../service/archive/importer';
import { ProgressBar } from './progress-bar';

export type Outcome = Imported | Failed | { readonly detail: string };

function describeGame({ index, players }: Failed): string {
  const names = players.map(({ name }) => name).join(' - ');
  return names ? `game ${index + 1} (${names})` : `game ${index + 1}`;
}

export class Report {
  private readonly counts = { imported: 0, duplicates: 0, failed: 0 };
  private readonly warnings = new Map<string, number>();
  private readonly bar: ProgressBar;

  constructor(
    totalBytes: number,
    private readonly isDryRun: boolean,
  ) {
    this.bar = new ProgressBar(totalBytes);
  }

  add(path: () => string, outcome: Outcome, bytesRead: number): void {
    if ('id' in outcome) {
      this.counts[outcome.duplicate ? 'duplicates' : 'imported']++;
      for (const warning of outcome.warnings)
        this.warnings.set(warning, (this.warnings.get(warning) ?? 0) + 1);
    } else {
      this.fail(
        'index' in outcome ? `${path()}, ${describeGame(outcome)}` : path(),
        outcome.detail,
      );
    }
    this.bar.update(bytesRead, this.counts.imported + this.counts.duplicates);
  }

  private fail(place: string, detail: string): void {
    this.counts.failed++;
    this.bar.warn(`${place}: ${detail}`);
  }

  finish(files: number, skipped: number): void {
    this.bar.stop();
    const { imported, duplicates, failed } = this.counts;
    console.log(
      `${imported} imported, ${duplicates} already there, ${failed} failed, from ${files} ${files === 1 ? 'file' : 'files'}.`,
    );
    if (this.isDryRun) console.log('This was a dry run: nothing was stored.');
    if (skipped > 0)
      console.log(
        `${skipped} skipped for not having a record's ending; name a file to import it anyway.`,
      );
    for (const [warning, count] of this.warnings)
      console.log(`${count} with the warning ${warning}.`);
    if (this.warnings.has('encoding_guessed'))
      console.log('If names look wrong, name the encoding with --encoding.');
    if (failed > 0) process.exitCode = 1;
  }
}
