import { MultiBar, Presets, type SingleBar } from 'cli-progress';
import { printable } from '../render/escape';

/** A long command's progress through its games. It is shown only on a terminal. */
export class ProgressBar {
  /**
   * `linewrap` makes the library shorten long lines instead of turning the terminal's wrapping off,
   * which Ctrl-C would leave off.
   */
  private readonly bars = process.stderr.isTTY
    ? new MultiBar(
        { format: '{bar} {percentage}%, {games} games, {eta_formatted} to go', linewrap: true },
        Presets.shades_classic,
      )
    : null;
  private readonly bar: SingleBar | undefined;

  constructor(total: number) {
    this.bar = this.bars?.create(total, 0, { games: 0 });
  }

  update(done: number, games: number): void {
    this.bar?.update(done, { games });
  }

  /** Writes a line to standard error, above the bar. */
  warn(text: string): void {
    const line = `${printable(text)}\n`;
    if (this.bars) this.bars.log(line);
    else process.stderr.write(line);
  }

  stop(): void {
    this.bars?.update();
    this.bars?.stop();
  }
}
