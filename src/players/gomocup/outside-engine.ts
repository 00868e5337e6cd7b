/** Another program that speaks the Gomocup protocol, as a child process. */
import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import type { MoveList } from '../../engine/engine';
import type { Point } from '../../rules/point';
import { RULE_CODES } from '../../rules/rule-codes';
import type { RuleName } from '../../rules/rule-set';
import { makeWirePoint, parseWirePoint } from './wire';

const START_LIMIT_MS = 10_000;
/** A program that has complained may still answer, but gets only this long beyond its proper time. */
const AFTER_COMPLAINT_MS = 1000;
const PROPER_START_MS = 1000;
/** Gomocup's limit. A program that is told none may take any amount. */
const MAX_MEMORY_BYTES = 350 * 1024 * 1024;
const EXIT_LIMIT_MS = 1000;
const LONGEST_LINE = 64 * 1024;
/** Some engines take 0 for "no time left", so an unlimited game is a very long one. */
const UNLIMITED_MS = 100_000_000;

type Child = ChildProcessByStdio<Writable, Readable, null>;

const COMPLAINT = /^(ERROR|UNKNOWN)/i;

/** The program died, hung, or said something that is no answer. */
export class EngineFailure extends Error {}

export class OutsideEngine {
  private child: Child;
  private unread = '';
  private complaint = '';
  private failure: EngineFailure | null = null;
  private listener: ((line: string | EngineFailure) => void) | null = null;
  private isStarted = false;
  private knowsMemoryLimit = false;
  /** The stones that the program has on its board, in order. */
  private known: string[] = [];

  constructor(
    private readonly command: readonly string[],
    private readonly rules: RuleName,
    private readonly size: number,
    private readonly env?: NodeJS.ProcessEnv,
  ) {
    this.child = this.launch();
  }

  /** Readies an empty board. */
  async reset(): Promise<void> {
    const isOk = (line: string): true | undefined => /^OK\b/i.test(line) || undefined;
    const isRestarted =
      this.isStarted &&
      (await this.ask(
        ['RESTART'],
        PROPER_START_MS,
        START_LIMIT_MS,
        (line) => isOk(line) ?? (COMPLAINT.test(line) ? false : undefined),
      ));
    if (this.isStarted && !isRestarted) this.relaunch();
    if (!isRestarted) await this.ask([`START ${this.size}`], PROPER_START_MS, START_LIMIT_MS, isOk);
    this.isStarted = true;
    this.known = [];
  }

  /** The program's move after `moves`, or null for a pass. It fails if it takes over `limitMs`. */
  async move(moves: MoveList, timeMs: number, limitMs: number): Promise<Point | null> {
    const wired = moves.map(makeWirePoint);
    const continues = moves.at(-1) && wired.slice(0, -1).join(' ') === this.known.join(' ');
    if (!this.isStarted || (!continues && this.known.length > 0)) await this.reset();
    const info = {
      // Some programs empty their tables whenever they are told this.
      ...(!this.knowsMemoryLimit && { max_memory: MAX_MEMORY_BYTES }),
      timeout_turn: Math.round(timeMs),
      timeout_match: UNLIMITED_MS,
      time_left: UNLIMITED_MS,
      rule: RULE_CODES[this.rules],
    };
    const stones = moves.flatMap((point, index) =>
      point ? `${wired[index]},${(moves.length - index) % 2 === 0 ? 1 : 2}` : [],
    );
    const order = continues
      ? [`TURN ${wired.at(-1)}`]
      : stones.length === 0
        ? ['BEGIN']
        : ['BOARD', ...stones, 'DONE'];
    const lines = [...Object.entries(info).map(([key, value]) => `INFO ${key} ${value}`), ...order];
    this.knowsMemoryLimit = true;
    let hasSuggested = false;
    const point = await this.ask(lines, timeMs, limitMs, (line) => {
      // A suggested move is not made until the program is told to play it, and repeats it.
      const suggested = parseWirePoint(/^SUGGEST(.*)/i.exec(line)?.[1] ?? '');
      if (suggested !== undefined && !hasSuggested) {
        hasSuggested = true;
        this.send([`PLAY ${makeWirePoint(suggested)}`]);
      }
      return parseWirePoint(line);
    });
    this.known = [...wired, makeWirePoint(point)];
    return point;
  }

  close(): void {
    this.fail('was closed');
    end(this.child);
  }

  private launch(): Child {
    const [program, ...args] = this.command;
    const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'ignore'], env: this.env });
    child.on('error', (error) => this.fail(`could not be started (${error.message})`));
    child.on('close', (code, signal) => {
      if (child === this.child) this.fail(`ended (${signal ?? `status ${code}`})`);
    });
    // A broken pipe shows as the end of the process.
    child.stdin.on('error', () => {});
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      if (child === this.child) this.read(text);
    });
    return child;
  }

  /** The protocol's way to empty the board of a program that knows no `RESTART`. */
  private relaunch(): void {
    if (this.failure) throw this.failure;
    end(this.child);
    this.child = this.launch();
    this.unread = '';
    this.complaint = '';
    this.knowsMemoryLimit = false;
  }

  /** Sends lines, and waits for one that `parse` understands. It is due in `properMs`, and too late at `limitMs`. */
  private ask<T>(
    lines: readonly string[],
    properMs: number,
    limitMs: number,
    parse: (line: string) => T | undefined,
  ): Promise<T> {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      const start = performance.now();
      let isAnswered = false;
      // An answer that waited in the pipe while this process was busy is read first.
      const failAt = (ms: number): NodeJS.Timeout =>
        setTimeout(
          () =>
            setImmediate(() => isAnswered || this.fail(`gave no answer in ${Math.round(ms)} ms`)),
          Math.max(0, ms - (performance.now() - start)),
        );
      const timer = failAt(limitMs);
      let complaintTimer: NodeJS.Timeout | undefined;
      this.listener = (line) => {
        if (typeof line === 'string' && COMPLAINT.test(line))
          complaintTimer ??= failAt(
            Math.max(properMs, performance.now() - start) + AFTER_COMPLAINT_MS,
          );
        const answer = line instanceof EngineFailure ? line : parse(line);
        if (answer === undefined) return;
        isAnswered = true;
        clearTimeout(timer);
        clearTimeout(complaintTimer);
        this.listener = null;
        if (answer instanceof EngineFailure) reject(answer);
        else resolve(answer);
      };
      this.send(lines);
    });
  }

  private send(lines: readonly string[]): void {
    this.child.stdin.write(lines.map((line) => `${line}\n`).join(''));
  }

  private read(text: string): void {
    const lines = (this.unread + text).split(/[\r\n]+/);
    this.unread = (lines.pop() ?? '').slice(0, LONGEST_LINE);
    for (const line of lines.map((line) => line.trim())) {
      if (COMPLAINT.test(line))
        this.complaint = `, after saying ${JSON.stringify(line.slice(0, 200))}`;
      if (line !== '' && !/^(MESSAGE|DEBUG)/i.test(line)) this.listener?.(line);
    }
  }

  private fail(what: string): void {
    this.failure ??= new EngineFailure(`The engine ${what}${this.complaint}.`);
    this.listener?.(this.failure);
  }
}

/** Asks a program to end, and kills it if it does not. */
function end(child: Child): void {
  child.stdin.end('END\n');
  const kill = setTimeout(() => child.kill('SIGKILL'), EXIT_LIMIT_MS);
  if (child.exitCode !== null || child.signalCode !== null) clearTimeout(kill);
  child.once('exit', () => clearTimeout(kill));
}
