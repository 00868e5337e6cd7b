/**
 * Finds the main line of each game in SGF text. That line is every node before the game's first
 * `)`, so there is no recursion, and no tree is built.
 */
import type { KindOf } from '../../errors/kinds';
import type { Refusal } from '../../errors/refusal';
import { quote, unreadable, type Warning } from '../record';
import { type GameListener, GameSplitter } from './sgf-games';
import { HEADER_NAME, type Token, tokenize } from './sgf-tokens';

export { MAX_SGF_NESTING } from './sgf-games';

export interface Node {
  readonly line: number;
  readonly values: Map<string, string[]>;
}

export interface MainLine {
  /** For a broken game, the nodes that could be read. */
  readonly nodes: Node[];
  readonly warnings: Set<Warning>;
  fault: Refusal | null;
}

const MAX_NODES = 20_000;
/** The most values that the wanted properties may have on one main line. */
const MAX_VALUES = 20_000;
/** Comments, node names, labels and marks on the board. */
export const ANNOTATIONS = new Set('C N LB TR SQ CR MA AR LN SL V'.split(' '));
/** Verdicts on a move or a position, which count even with an empty value. */
export const VERDICTS = new Set('BM TE DO IT GB GW DM UC HO'.split(' '));

const emptyGame = (line: number): MainLine => ({
  nodes: [{ line, values: new Map() }],
  warnings: new Set(),
  fault: null,
});

function brokenAt(
  { nodes }: MainLine,
  line: number,
  problem: string,
  kind: KindOf<'unreadable_record'> = 'broken_syntax',
): Refusal {
  const state = kind === 'cut_off' ? 'cut off' : 'broken';
  return unreadable(
    kind,
    `The SGF is ${state} at node ${nodes.length}, on line ${line}: ${problem}.`,
    {
      lineNumber: line,
    },
  );
}

/** Says what is wrong with text that stands among a game's properties. */
export function describeStray(text: string, previous: Token | null): string {
  const place = previous?.type === 'value' ? ` after ${previous.name}` : '';
  const advice = place && text.endsWith(']') ? '. Inside a value, write "]" as "\\]"' : '';
  return `${quote(text)}${place} is not a property with a [value]${advice}`;
}

class MainLineReader implements GameListener {
  readonly found: MainLine[] = [];
  /**
   * The last finished game is held back, because moves after it would show that it was closed too
   * early.
   */
  private closed: MainLine | null = null;
  private game = emptyGame(1);
  private isOnMainLine = false;
  private previous: Token | null = null;
  private valueCount = 0;

  constructor(private readonly wanted: ReadonlySet<string>) {}

  flush(): void {
    if (this.closed) this.found.push(this.closed);
    this.closed = null;
  }

  begin(line: number): void {
    this.flush();
    this.game = emptyGame(line);
    this.isOnMainLine = true;
    this.previous = null;
    this.valueCount = 0;
  }

  inside(token: Token): void {
    if (token.type === 'value') this.readValue(token);
    else if (token.type === 'close') this.isOnMainLine = false;
    else if (this.isOnMainLine && token.type === 'stray')
      this.fail(token.line, describeStray(token.text, this.previous));
    // The root exists from the start, since its ";" may be missing.
    else if (this.isOnMainLine && token.type === 'node' && this.previous) this.addNode(token.line);
    this.previous = token;
  }

  end(cut: Parameters<GameListener['end']>[0]): void {
    if (cut) this.game.fault = brokenAt(this.game, cut.line, cut.problem, 'cut_off');
    this.closed = this.game;
    this.previous = null;
  }

  outside(token: Token): void {
    const followsNode = this.previous?.type === 'node';
    this.previous = token;
    if (!followsNode || token.type !== 'value') return;
    // A header after a game with moves belongs to another game, which has lost its "(".
    if (HEADER_NAME.test(token.name) && (this.closed?.nodes.length ?? 0) > 1) this.flush();
    if (token.name !== 'B' && token.name !== 'W') return;
    this.closed ??= emptyGame(token.line);
    this.closed.fault ??= unreadable(
      'broken_syntax',
      `The SGF is broken on line ${token.line}: moves stand outside its "(;" and ")".`,
      { lineNumber: token.line },
    );
  }

  private fail(line: number, problem: string): void {
    this.game.fault ??= brokenAt(this.game, line, problem);
  }

  private addNode(line: number): void {
    const { nodes } = this.game;
    if (nodes.length < MAX_NODES) nodes.push({ line, values: new Map() });
    else this.fail(line, `its main line has over ${MAX_NODES} nodes`);
  }

  private readValue({ name, text, line }: Extract<Token, { type: 'value' }>): void {
    const { nodes, warnings } = this.game;
    if (VERDICTS.has(name) || (ANNOTATIONS.has(name) && text.trim() !== ''))
      warnings.add('comments_dropped');
    if (!this.isOnMainLine) warnings.add('variations_dropped');
    if (!this.isOnMainLine || !this.wanted.has(name)) return;
    if (++this.valueCount > MAX_VALUES)
      return this.fail(line, `its main line has over ${MAX_VALUES} values`);
    const { values } = nodes[nodes.length - 1];
    const earlier = values.get(name);
    if (earlier) earlier.push(text);
    else values.set(name, [text]);
  }
}

export function* mainLines(
  text: Iterable<string>,
  wanted: ReadonlySet<string>,
): Generator<MainLine | null> {
  const reader = new MainLineReader(wanted);
  const splitter = new GameSplitter(reader);
  try {
    for (const tokens of tokenize(text)) {
      for (const token of tokens) splitter.push(token);
      yield* reader.found.splice(0);
      yield null;
    }
    splitter.end();
    reader.flush();
  } catch (error) {
    // Games read before an error are still valid, so they are yielded first.
    yield* reader.found;
    throw error;
  }
  yield* reader.found;
}
