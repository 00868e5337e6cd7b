/** What `gomoku import` prints: its progress, each failure as it happens, and the totals. */
import { MultiBar, Presets, type SingleBar } from 'cli-progress';
import { printable } from '../render/escape';
import type { Failed, Imported } from '../service/archive/importer';

export type Outcome = Imported | Failed | { readonly detail: string };

function describeGame({ index, players }: Failed): string {
  const names = players.map(({ name }) => name).join(' - ');
  return names ? `game ${index + 1} (${names})` : `game ${index + 1}`;
}

export class Report {
  private readonly counts = { imported: 0, duplicates: 0, failed: 0 };
  private readonly warnings = new Map<string, number>();
  /**
   * The progress bar is shown only on a terminal. `linewrap` makes the library shorten long lines
   * instead of turning the terminal's wrapping off, which Ctrl-C would leave off.
   */
  private readonly bars = process.stderr.isTTY
    ? new MultiBar(
        { format: '{bar} {percentage}%, {games} games, {eta_formatted} to go', linewrap: true },
        Presets.shades_classic,
      )
    : null;
  private readonly bar: SingleBar | undefined;

  constructor(
    totalBytes: number,
    private readonly isDryRun: boolean,
  ) {
    this.bar = this.bars?.create(totalBytes, 0, { games: 0 });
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
    this.bar?.update(bytesRead, { games: this.counts.imported + this.counts.duplicates });
  }

  private fail(place: string, detail: string): void {
    this.counts.failed++;
    const line = `${printable(`${place}: ${detail}`)}\n`;
    if (this.bars) this.bars.log(line);
    else process.stderr.write(line);
  }

  finish(files: number, skipped: number): void {
    this.bars?.update();
    this.bars?.stop();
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
