import { createInterface, type Interface, type ReadLineOptions } from 'node:readline';
import { printable } from '../../render/escape';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** As a terminal, readline would also echo input that comes from a pipe, such as a password. */
const ECHOED = {
  output: process.stdout,
  terminal: Boolean(process.stdin.isTTY && process.stdout.isTTY),
};
/** Readline takes the echo over from the terminal, and has no output to echo to. */
const HIDDEN = { terminal: true };

interface Input {
  readonly reader: Interface;
  readonly lines: AsyncIterator<string>;
  isClosed: boolean;
}

export class Terminal {
  /** Printed on Ctrl-C or a signal, which ends the process without running any `finally` block. */
  interruptMessage: string | null = null;
  /** What must be done even then. */
  beforeInterrupt: (() => Promise<void>) | null = null;

  /** Ctrl-C must also work while waiting for the opponent. The server has stored every move. */
  private readonly interrupt = (signal: NodeJS.Signals): void => {
    this.say(this.interruptMessage ? `\n${this.interruptMessage}` : '');
    void Promise.resolve(this.beforeInterrupt?.()).finally(() => {
      this.close();
      process.kill(process.pid, signal);
    });
  };

  private input = this.open(ECHOED);

  constructor() {
    for (const signal of SIGNALS) process.on(signal, this.interrupt);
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
      if (this.input.isClosed) {
        process.stdout.write(printable(prompt));
      } else {
        this.input.reader.setPrompt(printable(prompt));
        this.input.reader.prompt();
      }
      const line = await this.input.lines.next();
      if (line.done || !process.stdin.isTTY) console.log();
      if (line.done) return null;
      const text = line.value.normalize('NFKC').trim().toLowerCase();
      if (text !== '') return text;
    }
  }

  /** The next line exactly as it is typed, which is never shown; null at the end of input. */
  async askSecret(prompt: string): Promise<string | null> {
    // A reader of its own also keeps the line out of the history that the arrow keys bring back.
    if (process.stdin.isTTY) this.reopen(HIDDEN);
    process.stdout.write(printable(prompt));
    const line = await this.input.lines.next();
    console.log();
    if (process.stdin.isTTY) this.reopen(ECHOED);
    return line.done ? null : line.value;
  }

  close(): void {
    for (const signal of SIGNALS) process.off(signal, this.interrupt);
    this.input.reader.close();
    process.stdin.destroy();
  }

  private open(options: Omit<ReadLineOptions, 'input'>): Input {
    const reader = createInterface({ input: process.stdin, ...options });
    const input = { reader, lines: reader[Symbol.asyncIterator](), isClosed: false };
    reader.on('close', () => (input.isClosed = true));
    reader.on('SIGINT', () => this.interrupt('SIGINT'));
    return input;
  }

  private reopen(options: Omit<ReadLineOptions, 'input'>): void {
    this.input.reader.close();
    this.input = this.open(options);
  }
}
