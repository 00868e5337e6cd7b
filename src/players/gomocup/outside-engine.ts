/** Another program that speaks the Gomocup protocol, as a child process. */
import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import type { MoveList } from '../../engine/engine';
import type { Point } from '../../rules/point';
import { RULE_CODES } from '../../rules/rule-codes';
import type { RuleName } from '../../rules/rule-set';
import { makeWirePoint, parseWirePoint } from './wire';

const START_LIMIT_MS = 10_000;
/**
 * A program that has printed an error may still answer, so it gets this long beyond its expected
 * time.
 */
const GRACE_AFTER_ERROR_MS = 1000;
const EXPECTED_START_MS = 1000;
/**
 * Gomocup's memory limit. It is always sent, because a program that is given no limit may use any
 * amount.
 */
const MAX_MEMORY_BYTES = 350 * 1024 * 1024;
const EXIT_LIMIT_MS = 1000;
const LONGEST_LINE = 64 * 1024;
/** Some engines take 0 for "no time left", so an unlimited game is a very long one. */
const UNLIMITED_MS = 100_000_000;

type Child = ChildProcessByStdio<Writable, Readable, null>;

const ERROR_LINE = /^(ERROR|UNKNOWN)/i;

/** The program died, hung, or said something that is no answer. */
export class EngineFailure extends Error {}

export class OutsideEngine {
  private child: Child;
  private unread = '';
  private lastError = '';
  private failure: EngineFailure | null = null;
  private listener: ((line: string | EngineFailure) => void) | null = null;
  private isStarted = false;
  private knowsMemoryLimit = false;
  /** The stones that the program has on its board, in order. */
  private knownMoves: string[] = [];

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
        EXPECTED_START_MS,
        START_LIMIT_MS,
        (line) => isOk(line) ?? (ERROR_LINE.test(line) ? false : undefined),
      ));
    if (this.isStarted && !isRestarted) this.relaunch();
    if (!isRestarted)
      await this.ask([`START ${this.size}`], EXPECTED_START_MS, START_LIMIT_MS, isOk);
    this.isStarted = true;
    this.knownMoves = [];
  }

  /** The program's move after `moves`, or null for a pass. It fails if it takes over `limitMs`. */
  async move(moves: MoveList, timeMs: number, limitMs: number): Promise<Point | null> {
    const wireMoves = moves.map(makeWirePoint);
    const continues =
      moves.at(-1) && wireMoves.slice(0, -1).join(' ') === this.knownMoves.join(' ');
    if (!this.isStarted || (!continues && this.knownMoves.length > 0)) await this.reset();
    const info = {
      // This is sent only once, because some programs clear their hash tables each time they
      // receive it.
      ...(!this.knowsMemoryLimit && { max_memory: MAX_MEMORY_BYTES }),
      timeout_turn: Math.round(timeMs),
      timeout_match: UNLIMITED_MS,
      time_left: UNLIMITED_MS,
      rule: RULE_CODES[this.rules],
    };
    const stones = moves.flatMap((point, index) =>
      point ? `${wireMoves[index]},${(moves.length - index) % 2 === 0 ? 1 : 2}` : [],
    );
    const moveCommand = continues
      ? [`TURN ${wireMoves.at(-1)}`]
      : stones.length === 0
        ? ['BEGIN']
        : ['BOARD', ...stones, 'DONE'];
    const lines = [
      ...Object.entries(info).map(([key, value]) => `INFO ${key} ${value}`),
      ...moveCommand,
    ];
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
    this.knownMoves = [...wireMoves, makeWirePoint(point)];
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
    // A broken pipe means that the process has ended, which the `close` handler reports.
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
    this.lastError = '';
    this.knowsMemoryLimit = false;
  }

  /**
   * Sends lines, and waits for a reply that `parse` accepts. It fails after `limitMs`, or shortly
   * after `expectedMs` if the program has printed an error.
   */
  private ask<T>(
    lines: readonly string[],
    expectedMs: number,
    limitMs: number,
    parse: (line: string) => T | undefined,
  ): Promise<T> {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      const start = performance.now();
      let isAnswered = false;
      // `setImmediate` lets Node read the pipe first, in case the answer arrived in time while this
      // process was busy.
      const failAt = (ms: number): NodeJS.Timeout =>
        setTimeout(
          () =>
            setImmediate(() => isAnswered || this.fail(`gave no answer in ${Math.round(ms)} ms`)),
          Math.max(0, ms - (performance.now() - start)),
        );
      const timer = failAt(limitMs);
      let errorTimer: NodeJS.Timeout | undefined;
      this.listener = (line) => {
        if (typeof line === 'string' && ERROR_LINE.test(line))
          errorTimer ??= failAt(
            Math.max(expectedMs, performance.now() - start) + GRACE_AFTER_ERROR_MS,
          );
        const answer = line instanceof EngineFailure ? line : parse(line);
        if (answer === undefined) return;
        isAnswered = true;
        clearTimeout(timer);
        clearTimeout(errorTimer);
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
      if (ERROR_LINE.test(line))
        this.lastError = `, after saying ${JSON.stringify(line.slice(0, 200))}`;
      if (line !== '' && !/^(MESSAGE|DEBUG)/i.test(line)) this.listener?.(line);
    }
  }

  private fail(what: string): void {
    this.failure ??= new EngineFailure(`The engine ${what}${this.lastError}.`);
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
