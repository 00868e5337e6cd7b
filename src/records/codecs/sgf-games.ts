/**
 * Tells apart the games in a stream of SGF tokens. After a game that was cut off, the next game
 * looks like one of its variations, so tokens are held back until it is known whether the game
 * ever closes.
 */
import { unreadable } from '../record';
import { HEADER_NAME, type Token } from './sgf-tokens';

export const MAX_SGF_NESTING = 100_000;
/** Past either limit the oldest token is passed on, without knowing whether its game closes. */
const MAX_HELD_TOKENS = 30_000;
const MAX_HELD_CHARACTERS = 512 * 1024;

type Open = Extract<Token, { type: 'open' }>;

/** Receives the games one after another. It may keep a main line or build a whole tree. */
export interface GameListener {
  begin(line: number): void;
  /** A token between the game's outermost parentheses. */
  inside(token: Token): void;
  /** `cut` says where and how the game was cut off, and is null for a whole game. */
  end(cut: { readonly line: number; readonly problem: string } | null): void;
  outside(token: Token): void;
}

/** What a tree shows before it first branches or closes. */
interface TreeStart {
  /** The properties of its first node that describe a whole game. */
  readonly headers: string[];
  readonly firstMove: { readonly name: string; readonly text: string } | null;
  readonly startsWithMove: boolean;
}

interface OpenGame {
  readonly open: Open;
  readonly start: TreeStart;
  /** Whether it starts on the line where the game before it ended. */
  readonly sharesLine: boolean;
  /** For each open parenthesis, the name of the last move before it. */
  readonly movesBefore: string[];
  lastMove: string;
  firstPoint: string | null;
  nodeCount: number;
  last: Token;
}

const isMove = (name: string): boolean => name === 'B' || name === 'W';

/** Whether a `(` before this token opens a game, and is not just part of the text around it. */
export const isFirstInGame = (token: Token | undefined): boolean =>
  token !== undefined &&
  (token.type === 'node' ||
    ('name' in token && (HEADER_NAME.test(token.name) || /^(A?[BW]|C)$/.test(token.name))));

export class GameSplitter {
  private held: Token[] = [];
  private next = 0;
  private unclosed: Open[] = [];
  private readonly closed = new WeakSet<Token>();
  /** No game goes on past this offset, because a value is cut off there or the file ends. */
  private lastCut = -1;
  private game: OpenGame | null = null;
  private lastEndLine = 0;

  constructor(private readonly listener: GameListener) {}

  push(token: Token): void {
    this.held.push(token);
    if (token.type === 'open') {
      if (this.unclosed.push(token) > 2 * MAX_SGF_NESTING) this.unclosed.splice(0, MAX_SGF_NESTING);
    } else if (token.type === 'close') {
      const open = this.unclosed.pop();
      if (open) this.closed.add(open);
    } else if (token.type === 'cut_value') {
      this.lastCut = token.offset;
      this.unclosed = [];
    }
    this.release(token.offset);
  }

  end(): void {
    this.lastCut = Infinity;
    this.release(Infinity);
    if (this.game) this.finish(this.game.last.line, 'it ends before its closing ")"');
  }

  private release(newestOffset: number): void {
    while (this.next < this.held.length) {
      const token = this.held[this.next];
      const mayWait =
        token.type === 'open' &&
        this.held.length - this.next < MAX_HELD_TOKENS &&
        newestOffset - token.offset < MAX_HELD_CHARACTERS;
      if (mayWait && this.closes(this.game?.open ?? token) === 'unknown') break;
      this.next++;
      if (this.game) this.readInside(this.game, token);
      else this.readOutside(token);
    }
    if (2 * this.next >= this.held.length && this.next > 0) {
      this.held = this.held.slice(this.next);
      this.next = 0;
    }
  }

  private closes(open: Token): 'yes' | 'no' | 'unknown' {
    if (this.closed.has(open)) return 'yes';
    return open.offset < this.lastCut ? 'no' : 'unknown';
  }

  private readOutside(token: Token): void {
    if (token.type !== 'open' || !isFirstInGame(this.held.at(this.next)))
      return this.listener.outside(token);
    this.game = {
      open: token,
      start: this.peek(),
      sharesLine: token.line === this.lastEndLine,
      movesBefore: [],
      lastMove: '',
      firstPoint: null,
      nodeCount: 0,
      last: token,
    };
    this.listener.begin(token.line);
  }

  private readInside(game: OpenGame, token: Token): void {
    if (token.type === 'cut_value')
      return this.finish(token.line, `a value of ${token.name} has no closing "]"`);
    if (token.type === 'open') {
      if (this.startsNextGame(game, token)) {
        this.finish(game.last.line, 'the next game starts before its closing ")"');
        return this.readOutside(token);
      }
      if (game.movesBefore.push(game.lastMove) >= MAX_SGF_NESTING)
        throw unreadable(
          'too_deep',
          `The SGF nests deeper than ${MAX_SGF_NESTING} variations, on line ${token.line}.`,
          { limit: MAX_SGF_NESTING, lineNumber: token.line },
        );
    } else if (token.type === 'close') {
      const lastMove = game.movesBefore.pop();
      if (lastMove === undefined) return this.finish(token.line, null);
      game.lastMove = lastMove;
    } else if (token.type === 'node') {
      game.nodeCount++;
    } else if (token.type === 'value' && isMove(token.name)) {
      game.lastMove = token.name;
      game.firstPoint ??= token.text;
    }
    game.last = token;
    this.listener.inside(token);
  }

  private finish(line: number, problem: string | null): void {
    this.game = null;
    this.lastEndLine = line;
    this.listener.end(problem === null ? null : { line, problem });
  }

  /** The surer it is that the game never closes, the less it takes to start another. */
  private startsNextGame(game: OpenGame, open: Open): boolean {
    const { headers, firstMove, startsWithMove } = this.peek();
    if (game.nodeCount > 1 && headers.some((name) => /^(GM|FF|SZ)$/.test(name))) return true;
    const closes = this.closes(game.open);
    if (closes === 'yes') return false;

    const isBare = game.start.headers.length === 0;
    const isAfterStray = game.last.type === 'stray';
    if (headers.length > 0) {
      const isRepeated = headers.some((name) => game.start.headers.includes(name));
      const isEmpty = isBare && game.firstPoint === null;
      return closes === 'no' || isRepeated || isEmpty || isAfterStray;
    }
    if (firstMove?.name !== 'B') return false;
    const isOutOfTurn = game.lastMove === 'B';
    const isFirstMoveAgain = game.lastMove !== '' && firstMove.text === game.firstPoint;
    if (isFirstMoveAgain || (isBare && isOutOfTurn)) return true;
    if (closes === 'unknown') return false;
    const isPlacedLikeGame = open.startsLine || game.sharesLine;
    return isOutOfTurn || isAfterStray || !startsWithMove || (isBare && isPlacedLikeGame);
  }

  /** Looks at the tree whose `(` has just been passed. */
  private peek(): TreeStart {
    const headers = new Set<string>();
    let firstMove: TreeStart['firstMove'] = null;
    let startsWithMove = false;
    let nodeCount = 0;
    for (let index = this.next; index < this.held.length; index++) {
      const token = this.held[index];
      if (token.type === 'open' || token.type === 'close') break;
      if (token.type === 'node' || index === this.next) nodeCount++;
      if (nodeCount > 1 && firstMove) break;
      if (nodeCount === 1 && 'name' in token && HEADER_NAME.test(token.name))
        headers.add(token.name);
      if (token.type === 'value' && isMove(token.name) && !firstMove)
        [firstMove, startsWithMove] = [token, nodeCount === 1];
    }
    return { headers: [...headers], firstMove, startsWithMove };
  }
}
