import { createInterface } from 'node:readline';
import { printable } from '../../render/escape';

export class Terminal {
  private readonly reader = createInterface({ input: process.stdin, output: process.stdout });
  private readonly lines = this.reader[Symbol.asyncIterator]();
  private isClosed = false;
  /** Printed on Ctrl-C, which ends the process at once without running any `finally` block. */
  interruptMessage: string | null = null;

  constructor() {
    this.reader.on('close', () => (this.isClosed = true));
    // Ctrl-C must also work while waiting for the opponent. Exiting at once loses nothing, because
    // the server has stored every move.
    this.reader.on('SIGINT', () => {
      this.say(this.interruptMessage ? `\n${this.interruptMessage}` : '');
      this.close();
      process.kill(process.pid, 'SIGINT');
    });
  }

  /**
   * Prints text without control characters, since a remote server could use them to drive the
   * terminal.
   */
  say(text: string): void {
    console.log(text.split('\n').map(printable).join('\n'));
  }

  /** The next line that is not blank, in lower case; null at the end of input. */
  async ask(prompt: string): Promise<string | null> {
    for (;;) {
      if (this.isClosed) {
        process.stdout.write(printable(prompt));
      } else {
        this.reader.setPrompt(printable(prompt));
        this.reader.prompt();
      }
      const line = await this.lines.next();
      if (line.done || !process.stdin.isTTY) console.log();
      if (line.done) return null;
      const text = line.value.normalize('NFKC').trim().toLowerCase();
      if (text !== '') return text;
    }
  }

  close(): void {
    this.reader.close();
    process.stdin.destroy();
  }
}
