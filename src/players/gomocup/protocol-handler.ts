/**
 * Lets our engine play through the Gomocup protocol. Each line of input produces at most one line
 * of output.
 */
import type { MoveList } from '../../engine/engine';
import type { Random } from '../../engine/random';
import { colorAfter } from '../../rules/color';
import { isOnBoard, type Point } from '../../rules/point';
import { parseRuleCode } from '../../rules/rule-codes';
import { MAX_SIZE, MIN_SIZE, type RuleName } from '../../rules/rule-set';
import { engineFor } from '../engines';
import type { Level } from '../levels';
import { betterColor, fairStone } from '../opening-play';
import { interleave } from '../stones';
import { TimedSearcher } from '../timed-searcher';
import { thinkingTime } from '../time-use';
import { warmUp } from './warm-up';
import { makeWirePoint, parseWirePoint } from './wire';

const DEFAULT_TURN_MS = 5000;
const RESERVE_MS = 10;

class ProtocolError extends Error {}

export class ProtocolHandler {
  private size = 0;
  private rules: RuleName = 'freestyle';
  private turnMs = DEFAULT_TURN_MS;
  private matchMs: number | null = null;
  private leftMs: number | null = null;
  private stones: { point: Point; isOwn: boolean }[] = [];
  /** A command whose lines are being gathered until `DONE`. */
  private block: { command: string; lines: string[] } | null = null;
  /**
   * When the current command's first line arrived. The time allowed for a move counts from then.
   */
  private commandStartedAt = 0;

  constructor(
    private readonly level: Level,
    private readonly random: Random,
    private readonly version: string,
  ) {}

  handleLine(line: string): string | null {
    if (!this.block) this.commandStartedAt = performance.now();
    const [word, ...rest] = line.trim().split(/\s+/);
    try {
      return word === '' ? null : this.runCommand(word.toUpperCase(), rest, line);
    } catch (error) {
      if (error instanceof ProtocolError) return `ERROR ${error.message}`;
      throw error;
    }
  }

  private runCommand(command: string, args: readonly string[], line: string): string | null {
    const { block } = this;
    if (block) {
      block.lines.push(line);
      if (command !== 'DONE') return null;
      this.block = null;
      return block.command === 'BOARD'
        ? this.board(block.lines.slice(0, -1))
        : this.swap2(block.lines.slice(0, -1));
    }
    switch (command) {
      case 'START':
      case 'RECTSTART':
        // A width and a height are fine if they are the same.
        return this.start(args.join(' ').replace(/^(\d+)[ ,]+\1$/, '$1'));
      case 'RESTART':
        this.checkStarted();
        return this.start(String(this.size));
      case 'INFO':
        return this.info(args[0]?.toLowerCase(), Number(args[1]));
      case 'BEGIN':
        return this.reply();
      case 'TURN':
        this.add(args.join(''), false);
        return this.reply();
      case 'PLAY':
        this.add(args.join(''), true);
        return args.join('');
      case 'TAKEBACK':
        return this.takeBack(args.join(''));
      case 'BOARD':
      case 'SWAP2BOARD':
        this.block = { command, lines: [] };
        return null;
      case 'ABOUT':
        return `name="gomoku-server", version="${this.version}"`;
      default:
        return `UNKNOWN command ${JSON.stringify(command)}`;
    }
  }

  private start(text: string): string {
    const size = Number(text);
    if (!Number.isInteger(size) || size < MIN_SIZE || size > MAX_SIZE) {
      throw new ProtocolError(
        `the board must be square, from ${MIN_SIZE} to ${MAX_SIZE} points wide`,
      );
    }
    this.size = size;
    this.stones = [];
    warmUp(size);
    return 'OK';
  }

  private info(key: string | undefined, value: number): null {
    if (!Number.isFinite(value)) return null;
    if (key === 'timeout_turn') this.turnMs = value;
    if (key === 'timeout_match') this.matchMs = value;
    if (key === 'time_left') this.leftMs = value;
    if (key === 'rule') this.rules = parseRuleCode(value);
    return null;
  }

  private add(text: string, isOwn: boolean): void {
    this.checkStarted();
    const point = parseWirePoint(text);
    if (point === null) return;
    if (!point || !isOnBoard(point, this.size))
      throw new ProtocolError(`${JSON.stringify(text)} is not a point on the board`);
    if (this.indexOf(point) >= 0) throw new ProtocolError(`${makeWirePoint(point)} is occupied`);
    this.stones.push({ point, isOwn });
  }

  private indexOf(wanted: Point | null | undefined): number {
    return this.stones.findIndex(
      ({ point }) => point.row === wanted?.row && point.col === wanted.col,
    );
  }

  private takeBack(text: string): string {
    const index = this.indexOf(parseWirePoint(text));
    if (index < 0) throw new ProtocolError(`there is no stone on ${JSON.stringify(text)}`);
    this.stones.splice(index, 1);
    return 'OK';
  }

  private board(lines: readonly string[]): string {
    this.stones = [];
    for (const line of lines) {
      const match = /^(.*),\s*([12])\s*$/.exec(line);
      if (!match)
        throw new ProtocolError(`expected x,y,1 or x,y,2 and not ${JSON.stringify(line)}`);
      this.add(match[1], match[2] === '1');
    }
    return this.reply();
  }

  private swap2(lines: readonly string[]): string {
    if (![0, 3, 5].includes(lines.length))
      throw new ProtocolError('SWAP2BOARD takes 0, 3 or 5 stones');
    this.stones = [];
    lines.forEach((line, index) => this.add(line, index % 2 === 1));
    const searcher = this.searcher();
    const moves = this.stones.map(({ point }) => point);
    if (moves.length === 0) {
      for (const share of [0.1, 0.2, 1]) moves.push(fairStone(searcher, moves, null, share));
      this.stones = moves.map((point, index) => ({ point, isOwn: colorAfter(index) === 'black' }));
      return moves.map(makeWirePoint).join(' ');
    }
    if (betterColor(searcher, moves, 0.5) === 'white') return this.reply(searcher);
    for (const stone of this.stones) stone.isOwn = !stone.isOwn;
    return 'SWAP';
  }

  private reply(searcher = this.searcher()): string {
    const point = searcher.move(this.moveList());
    if (point) this.stones.push({ point, isOwn: true });
    return makeWirePoint(point);
  }

  /**
   * Rebuilds a move list from the stones. The protocol does not say which colour we are, and after
   * a pass the stone counts do not tell either. Colours matter only in Renju, where stones must be
   * sent in the order of play, so the first stone is taken to be Black's.
   */
  private moveList(): MoveList {
    const pointsOf = (isOwn: boolean): Point[] =>
      this.stones.filter((stone) => stone.isOwn === isOwn).map(({ point }) => point);
    const [own, other] = [pointsOf(true), pointsOf(false)];
    const isBlack = this.stones.at(0)?.isOwn ?? true;
    return isBlack
      ? interleave({ black: own, white: other }, 'black')
      : interleave({ black: other, white: own }, 'white');
  }

  private checkStarted(): void {
    if (this.size === 0) throw new ProtocolError('send START first');
  }

  private searcher(): TimedSearcher {
    this.checkStarted();
    const engine = engineFor(this.rules, this.size);
    const gameMs = this.matchMs === 0 ? null : (this.leftMs ?? this.matchMs);
    const reserveMs = RESERVE_MS + performance.now() - this.commandStartedAt;
    return new TimedSearcher(
      engine,
      this.level,
      thinkingTime({ moveMs: this.turnMs, gameMs, incrementMs: 0 }, reserveMs),
      this.random,
    );
  }
}
